// A chapter that spills a little on to one more page is set closer, to save that page.

#import "margins.typ": margins, page-size
#import "room.typ": room
#import "settings.typ": *

#let most-spilt = 0.25 // of a page
#let closer = (type: 0.95, lines: 0.84)

// How much of its page is filled, up to this place. Needs a context.
#let share-filled(place) = {
  let (width, height) = page-size()
  let (x, y) = place.position()
  let columns-before = calc.floor(x / width * page.columns + 0.25)
  let in-its-column = (y - margins(("top",), height)) / room().height
  (columns-before + in-its-column) / page.columns
}

// Typst lays a book out several times, and each can read the last. The first is a trial. The second
// decides, and leaves its decision at the chapter's end for the rest, so that the pages settle.
// `name` is the label of the chapter's title.
#let copyfitted(name, body) = context {
  let end = query(selector(<chapter-end>).after(here())).at(0, default: none)
  let spills() = {
    let is-on-first-page = query(name).any(title => title.location().page() == end.location().page())
    let share = share-filled(end.location())
    not is-on-first-page and 0.01 < share and share < most-spilt
  }
  let is-close = if end == none { none } else if end.value == none { spills() } else { end.value }
  set text(size: calc.max(text.size * closer.type, smallest-type)) if is-close == true
  set par(leading: par.leading * closer.lines, spacing: par.spacing * closer.lines) if is-close == true
  body
  [#metadata(is-close)<chapter-end>]
}
