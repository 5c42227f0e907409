// How plain text looks: paragraphs, headings, lists, code and footnotes.

#import "margins.typ": with-shop-margins
#import "settings.typ": *

// `factor` times the size of the text around it, but never too small to read.
#let smaller(factor, body) = context text(size: calc.max(text.size * factor, smallest-type), body)

#let house-style(body) = context {
  let size = text.size
  // Lines are ragged, as those of a book full of dice and stats would otherwise be full of gaps.
  set par(leading: 0.58em, spacing: 0.95em)
  set text(costs: (widow: 100%, orphan: 100%))
  set columns(gutter: 7mm)
  set list(marker: (text(fill: accent, "•"), text(fill: accent, "–")), body-indent: 0.55em)
  set enum(body-indent: 0.5em)
  set highlight(fill: faint.lighten(40%))
  set super(size: smallest-type)
  set sub(size: smallest-type)
  show raw: it => text(size: calc.max(text.size, smallest-type), it)
  set footnote.entry(separator: line(length: 25%, stroke: 0.4pt + faint), indent: 0pt, gap: 0.35em)
  show footnote.entry: set text(size: calc.max(size * 0.78, smallest-type))

  show heading: set text(size: size, fill: accent, weight: "bold")
  show heading: set par(leading: 0.4em)
  show heading: it => {
    if it.depth == 1 {
      block(below: 0pt, sticky: true, text(size: size * 2.3, weight: "semibold", it.body))
    } else if it.depth == 2 {
      block(above: 1.75em, below: 0.8em, sticky: true, text(size: size * 1.4, it.body))
    } else if it.depth == 3 {
      block(above: 1.45em, below: 0.7em, sticky: true, text(size: size * 1.13, it.body))
    } else {
      block(above: 1.3em, below: 0.65em, sticky: true, text(fill: black, style: "italic", it.body))
    }
  }
  with-shop-margins(body)
}

#let section(title, name, ..options) = [#heading(..options, title)#name]

// A glossary has too many for large headings.
#let glossary-heading(..arguments) = {
  show heading: it => block(above: 1.3em, below: 0.65em, sticky: true, it.body)
  section(..arguments)
}

// A paragraph that stays with what it introduces.
#let opening(body) = block(sticky: true, width: 100%, body)

// The name of a calculator, a tab or a version of the rules.
#let lead-in(body) = block(above: 1.3em, below: 0.8em, sticky: true, text(fill: accent, weight: "bold", style: "italic", body))

#let subtitle(body) = block(above: 0.55em, below: 0.8em, sticky: true, text(fill: grey, style: "italic", body))

#let caption(body) = block(above: 0.7em, width: 100%, align(center, smaller(0.9, emph(body))))

#let fine-print(body) = smaller(0.85, body)

#let rule() = block(above: 1.2em, below: 1.2em, width: 100%, align(center, line(length: 30%, stroke: 0.5pt + faint)))
