// How much room a page has, and where something goes that is wider than a column.
// Each function needs a context, so that it follows whatever a layout has set.

#import "margins.typ": margins, page-size, safe-margin, turned-margins
#import "references.typ": anchor, number-at, see
#import "settings.typ": *
#import "shop.typ": for-print

#let room() = {
  let (width, height) = page-size()
  let across = margins(("left", "right", "inside", "outside"), width)
  let down = margins(("top", "bottom"), height)
  let gutter = columns.gutter.length.to-absolute() + columns.gutter.ratio * (width - across)
  let turned = if for-print and width != height { turned-margins() }
  (
    column: (width - across - gutter * (page.columns - 1)) / page.columns,
    width: width - across,
    height: height - down,
    turned-width: height - if turned != none { turned.left + turned.right } else { across },
    turned-height: width - if turned != none { turned.top + turned.bottom } else { down },
  )
}

// Across all the columns. It floats to the top or the foot of a page, and a line in the text says which.
#let floating(body, name, called: none) = {
  if called != none and has-page-numbers { see(name, called) }
  place(auto, float: true, scope: "parent", clearance: 1.6em, block(width: 100%, align(start, anchor(name) + body)))
}

#let can-float(body) = measure(body, width: room().width).height <= room().height * 0.9

// A turned page's number, where that of any other will be once the page is stood upright.
#let turned-folio(margin) = context {
  let side = if calc.odd(number-at(here())) { bottom } else { top }
  let number = rotate(90deg, reflow: true, text(size: calc.max(text.size * 0.9, smallest-type), fill: accent, str(number-at(here()))))
  // A foreground takes in the bleed.
  pad(page.bleed.length, pad(x: safe-margin + 0.4em, y: margin.top, block(width: 100%, height: 100%, align(left + side, number))))
}

#let turned(body) = if not for-print {
  page(flipped: not page.flipped, columns: 1, body)
} else if page.width == page.height {
  page(columns: 1, body)
} else {
  let margin = turned-margins()
  page(flipped: not page.flipped, columns: 1, margin: margin, header: none, footer: none, foreground: turned-folio(margin), body)
}

// Typst squeezes an unbreakable block into a second column that a float has shortened, and what does
// not fit runs off the page. It does not if the block has a height, or is an unbreakable cell.

// Never split. `spacing` is the block's.
#let whole(body, ..spacing) = context if page.columns == 1 {
  block(width: 100%, breakable: false, ..spacing, body)
} else {
  block(width: 100%, ..spacing, grid(columns: 100%, grid.cell(breakable: false, body)))
}

// On one page, unless it is taller than `share` of one.
#let unsplit(body, share: 100%, ..style) = layout(size => {
  let boxed = block.with(width: 100%, ..style, body)
  let height = measure(boxed(), width: size.width).height
  if height > room().height * share { boxed() } else { boxed(breakable: false, height: height) }
})
