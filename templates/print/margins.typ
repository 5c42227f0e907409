// A page's margins: those that a layout has set, and the wider ones that a print shop needs.

#import "shop.typ": for-print, gutter

// One margin, or the sum of two opposite ones. Needs a context.
#let margins(sides, length) = {
  let given = page.margin
  let typed = if type(given) == dictionary { sides.filter(side => side in given).map(side => given.at(side)) } else { (given,) * calc.min(sides.len(), 2) }
  let unset = calc.min(page.width, page.height) * 2.5 / 21
  typed.map(side => if side == auto { unset } else { (side + 0% + 0pt).length.to-absolute() + (side + 0% + 0pt).ratio * length }).sum()
}

// A shop may cut off what is within half an inch of the edge. This leaves room for a letter's overhang too.
#let safe-margin = 14mm

// The width and the height of the page as it lies.
#let page-size() = if page.flipped { (page.height, page.width) } else { (page.width, page.height) }

// For a print shop, widens each margin that is too narrow. Applying it twice changes nothing more.
#let with-shop-margins(body) = if not for-print { body } else {
  context {
    let (width, height) = page-size()
    let is-two-sided = type(page.margin) == dictionary and "inside" in page.margin
    let across = margins(("left", "right", "inside", "outside"), width)
    let inside = if is-two-sided { margins(("inside",), width) } else { across / 2 }
    let outside = calc.max(across - inside, safe-margin)
    // A layout with an inside margin of its own has allowed for the binding already.
    let least-inside = gutter + if is-two-sided { safe-margin } else { outside }
    // The running head and the page's number are in the margin, and must not be cut off either.
    let least-end = safe-margin + 2.2 * text.size
    let margin = (
      inside: calc.max(inside, least-inside),
      outside: outside,
      top: calc.max(margins(("top",), height), least-end),
      bottom: calc.max(margins(("bottom",), height), least-end),
    )
    set page(margin: margin, binding: left, header-ascent: 1.2 * text.size, footer-descent: 1.2 * text.size)
    body
  }
}

// For a print shop, a turned page is later stood upright, with its top to the left. So its top or
// its foot will be at the binding, and its left side has the page's number. Needs a context.
#let turned-margins() = {
  let (width, height) = page-size()
  let inside = calc.max(margins(("inside",), width), safe-margin + gutter)
  (left: margins(("bottom",), height), right: safe-margin, top: inside, bottom: inside)
}
