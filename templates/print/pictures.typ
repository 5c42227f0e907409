// An author's pictures, and our charts and maps.

#import "room.typ": can-float, floating, room, turned, whole
#import "settings.typ": *

#let pixel = 0.75pt

#let icon(file, alt: none) = box(baseline: 0.2em, image(file, alt: alt, height: 1.05em))

// As wide as was asked, or as it is, but never too large for the page.
#let picture(file, alt: none, width: auto) = whole(layout(size => {
  let natural = measure(image(file))
  let asked = if width == auto { natural.width } else if type(width) == ratio { width * size.width } else { width }
  let tallest = room().height * 0.8
  align(center, image(file, alt: alt, width: calc.min(asked, size.width, tallest * (natural.width / natural.height))))
}))

// A small one stays in its line.
#let inline-picture(file, alt: none, width: auto) = context {
  let is-small = if type(width) == length { width <= 40 * pixel } else { measure(image(file)).height <= 40 * pixel }
  if is-small { icon(file, alt: alt) } else { picture(file, alt: alt, width: width) }
}

// A template cannot warn, but Typst does of a font that it lacks. Dicebook words the warning.
#let report-too-small(name) = { set text(font: "too-small:" + str(name)) }

// `size` has the drawing's width and height, and the size of its smallest letters, in its own units.
#let drawing(name, file, size, title: none, alt: none, is-nested: false, is-sticky: false) = context {
  let room = room()
  let with-letters(points) = points * size.width / size.letters
  let least = with-letters(smallest-type)
  let widest(width, height) = calc.min(width, (height - 2.5em.to-absolute()) * size.width / size.height)
  let drawn(width, height) = whole(sticky: is-sticky, above: 1.3em, below: 1.3em, {
    if title != none { block(below: 0.6em, text(weight: "bold", title)) }
    let chosen = calc.min(widest(width, height), with-letters(8pt))
    if chosen < least * 0.99 { report-too-small(name) }
    align(center, image(file, alt: alt, width: chosen, height: chosen * size.height / size.width))
  })
  if is-nested {
    layout(inside => drawn(inside.width, room.height))
  } else if widest(room.column, room.height) >= least {
    drawn(room.column, room.height)
  } else if widest(room.turned-width, room.turned-height) > widest(room.width, room.height) and room.width < least {
    turned(drawn(room.turned-width, room.turned-height))
  } else if page.columns > 1 {
    let wide = drawn(room.width, room.height)
    if can-float(wide) { floating(wide, name, called: title) } else { page(columns: 1, wide) }
  } else {
    drawn(room.width, room.height)
  }
}
