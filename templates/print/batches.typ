// A very long book is typeset in batches of chapters, which are then bound together.

// Whatever a layout puts before or after these two pages is cut off, unless it begins or ends the book.
#let batch(body, first-number: none, is-last: false) = {
  if first-number != none {
    // Typst finds a page's inside margin by its place in the batch, and not by its number.
    pagebreak(weak: true, to: if calc.odd(first-number) { "even" } else { "odd" })
    page[#metadata(none)<batch-start>#counter(page).update(first-number - 1)]
  }
  body
  if not is-last { page[#metadata(none)<batch-end>] }
}
