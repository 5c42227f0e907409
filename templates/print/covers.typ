// A book's cover: its first page, or for a print shop one sheet that wraps round the book.

#import "margins.typ": safe-margin, with-shop-margins
#import "settings.typ": *
#import "shop.typ": for-print

// Below, a `unit` is a millimetre of A5, so that every size of cover looks the same.

// A double line round all the room that there is.
#let framed(unit, body) = {
  set text(fill: colours.on-band)
  set par(leading: 0.4em)
  set align(center)
  let frame(body, inset, thickness) = block(width: 100%, height: 100%, inset: inset, stroke: thickness + colours.on-band, body)
  frame(frame(body, (x: 10 * unit, y: 14 * unit), 0.4pt), 1.4 * unit, 1.2pt)
}

// A long title is set smaller, so that its longest word fits on a line.
#let large-title(title, unit) = layout(room => {
  let widest = calc.max(..title.split().map(word => measure(text(size: 1pt, weight: "semibold", word)).width / 1pt), 1)
  let size = calc.min(if title.clusters().len() > 36 { 9 * unit } else { 14 * unit }, 0.95 * room.width / widest)
  text(size: size, weight: "semibold", title)
})

#let front(unit, title, subtitle, byline, picture) = framed(unit, grid(
  columns: 100%,
  rows: (2fr, auto, auto, 7fr, auto),
  row-gutter: 6 * unit,
  [],
  large-title(title, unit),
  text(size: 5.2 * unit, style: "italic", subtitle),
  if picture != none { image(picture, width: 100%, height: 100%, fit: "contain", alt: title) },
  text(size: 4 * unit, tracking: 0.04em, byline),
))

// Inside a book whose cover is printed apart, this takes the cover's place.
#let title-page(title, unit) = with-shop-margins(page(columns: 1, header: none, footer: none, {
  set text(fill: accent)
  set par(leading: 0.4em)
  [#metadata(none)<title-page>#v(1fr)#align(center, large-title(title, 0.8 * unit))#v(2fr)]
}))

#let cover(title, subtitle: "", byline: "", picture: none) = context {
  let unit = page.width / 148
  if for-print {
    title-page(title, unit)
  } else {
    page(fill: colours.band, margin: 9 * unit, columns: 1, header: none, footer: none, front(unit, title, subtitle, byline, picture))
  }
}

// The title, read from the top down, and clear of both folds.
#let along-the-spine(title) = layout(room => {
  let words(size) = text(size: size, weight: "semibold", fill: colours.on-band, top-edge: "bounds", bottom-edge: "bounds", title)
  let trial = measure(words(10pt))
  let size = 10pt * calc.min(1.8, (room.width - 0.25in) / calc.max(trial.height, 1pt), 0.8 * room.height / calc.max(trial.width, 1pt))
  if size >= smallest-type {
    let line = box(width: room.height, align(center, words(size)))
    align(center, rotate(90deg, reflow: true, line))
  }
})

// The back, the spine and the front, side by side. `width` and `height` are those of the book's pages.
// The foot of the back is left empty, for a shop's barcode.
#let wraparound(width, height, spine, title, subtitle: "", byline: "", picture: none) = {
  let unit = width / 148
  let panel(body) = pad(calc.max(9 * unit, safe-margin), body)
  let back = framed(unit, v(1fr) + text(size: 5.2 * unit, style: "italic", subtitle) + v(2fr))
  page(width: 2 * width + spine, height: height, margin: 0pt, fill: colours.band, grid(
    columns: (width, spine, width),
    rows: height,
    panel(back),
    block(width: 100%, height: 100%, along-the-spine(title)),
    panel(front(unit, title, subtitle, byline, picture)),
  ))
}
