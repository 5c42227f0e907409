// The pages that frame a book's text: its contents, parts, chapters and index.

#import "copyfitting.typ": copyfitted
#import "covers.typ": cover
#import "margins.typ": with-shop-margins
#import "references.typ": first-place, index-line, leading-to, number-at
#import "room.typ": room
#import "settings.typ": *
#import "style.typ": section, smaller

// The words at the head of a page: the book's or the part's title, and the chapter's.
#let running-head(titles) = smaller(0.85, {
  set text(fill: grey, tracking: 0.02em)
  let (outer, inner) = titles.map(title => if title.clusters().len() > 44 { title.clusters().slice(0, 42).join() + "…" } else { title })
  block(width: 100%, stroke: (bottom: 0.4pt + faint), inset: (bottom: 0.5em), emph(if outer != inner { outer } + h(1fr) + inner))
})

#let folio() = context align(if calc.odd(number-at(here())) { right } else { left }, smaller(0.9, text(fill: accent, str(number-at(here())))))

#let chapter-title(heading) = context {
  let ruled = block(width: 100%, stroke: (bottom: 1pt + accent), inset: (bottom: 0.9em), below: 1.5em, sticky: true, heading)
  if page.columns > 1 { place(top, float: true, scope: "parent", clearance: 1.5em, ruled) } else { ruled }
}

// `name` is the label of its title, whose page has no running head.
#let chapter(name, body, running: ("", "")) = {
  let opens-here() = query(name).any(found => found.location().page() == here().page())
  set page(header: context if not opens-here() { running-head(running) }, footer: folio())
  with-shop-margins(copyfitted(name, body))
}

// The tables at the back. They are only for looking up, so they are set small.
#let one-column(body) = {
  set page(columns: 1)
  smaller(0.9, body)
}

// A short chapter's sections. Typst would fill one column first, so the second is begun at the
// section that makes them most nearly even, if both then fit under the title.
#let balanced(sections) = context {
  let second = none
  if page.columns == 2 and sections.len() > 1 {
    let room = room()
    let heights = sections.map(each => measure(each, width: room.column).height + 1.7em.to-absolute())
    let taller(at) = calc.max(heights.slice(0, at).sum(), heights.slice(at).sum())
    let best = range(1, sections.len()).sorted(key: taller).first()
    if taller(best) < room.height - 8em.to-absolute() { second = best }
  }
  for (at, each) in sections.enumerate() {
    if at == second { colbreak(weak: true) }
    each
  }
}

#let contents-line(entry) = context {
  let place = first-place(entry.name)
  let dots = box(width: 1fr, text(fill: faint.darken(25%), weight: "regular", repeat(gap: 0.3em, ".")))
  grid(
    columns: (1fr, 2.3em),
    align: (start, end + bottom),
    pad(left: (entry.level - 1) * 1.1em, leading-to(place, entry.title + " " + dots)),
    leading-to(place, str(place.number)),
  )
}

#let contents(entries) = if entries != () {
  let has-levels = entries.any(entry => entry.level > 1)
  let lines(second) = for (at, entry) in entries.enumerate() {
    if at == second { colbreak(weak: true) }
    let leads = at + 1 < entries.len() and entries.at(at + 1).level > entry.level
    let is-top = entry.level == 1 and has-levels
    set text(weight: "bold", fill: accent) if is-top
    block(above: if is-top { 1.05em } else { 0.58em }, below: 0pt, sticky: leads, breakable: false, contents-line(entry))
  }
  let tall = entries.len() * 1.24em + entries.filter(entry => entry.level == 1).len() * 0.47em + 4.5em
  context {
    let share = tall.to-absolute() / room().height
    set page(columns: if share > 1 { 2 } else { 1 })
    let second = if 1 < share and share < 1.6 { calc.quo(entries.len() + 1, 2) }
    let title = section(words.Contents, <contents>, outlined: false, bookmarked: true)
    chapter(<contents>, chapter-title(title) + lines(second), running: (words.Contents,) * 2)
  }
}

// A page that opens a group of chapters.
#let part(title, entries) = with-shop-margins(page(columns: 1, fill: tint, header: none, footer: folio(), {
  set align(center)
  v(1fr)
  line(length: 30%, stroke: 1pt + accent)
  block(above: 1.8em, below: 1.8em, title)
  line(length: 30%, stroke: 1pt + accent)
  v(2em)
  let lines = entries.map(entry => block(spacing: 0.7em, contents-line(entry))).join()
  if entries.len() <= 24 { block(width: 62%, lines) }
  v(1.6fr)
}))

#let index(letters) = if letters != () {
  context {
    set page(columns: if room().width > 150mm { 3 } else { 2 })
    chapter(<index>, running: (words.Index,) * 2, chapter-title(section(words.Index, <index>)) + smaller(0.92, {
      set par(spacing: 0.5em, leading: 0.45em)
      for (letter, lines) in letters {
        block(above: 1.2em, below: 0.6em, sticky: true, text(fill: accent, weight: "bold", size: 1.15em, letter))
        lines.map(index-line).join()
      }
    }))
  }
}
