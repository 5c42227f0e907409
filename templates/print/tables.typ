// Tables. A wide one is set smaller, then spans the columns, then turns, and at last is cut in parts.
// A long, narrow one is folded into parts that stand side by side.

#import "room.typ": can-float, floating, room, turned, whole
#import "settings.typ": *
#import "widths.typ": *

#let share-kept = 0.42 // of a page's height; a taller table may run on to the next
#let most-folds = 4
#let fold-rows = (least: 5, most: 28) // in one part; with more, it flows from column to column
#let row-height = 1.55 // ems
#let rows-kept = 3
#let few-rows = 8
#let widest-stretched = 46 // ems
#let fold-gap = 1.6 // ems

// A cell is its content, or a dictionary if it is merged, or none if a merged cell covers it.
#let cells(row) = row.filter(cell => cell != none).map(cell => {
  if type(cell) == dictionary { table.cell(colspan: cell.colspan, rowspan: cell.rowspan, cell.body) } else { cell }
})

// Room to spare goes between the columns, so that figures set to the right stand clear of the next words.
#let spacing(columns, widths) = {
  let spare = calc.min(..columns.zip(widths).map(((column, width)) => width - column.most))
  padding + calc.clamp(spare, 0, padding)
}

// `kept` rows at the top, and as many at the foot, are not left alone on a page.
#let ruled(columns, widths, head, body, kept: 0) = {
  let bold(cell) = {
    if type(cell) == dictionary { cell + (body: bold(cell.body)) }
    else if cell != none {
      show link: it => it.body // PDF/UA allows none in headings that are repeated
      text(fill: accent, weight: "bold", cell)
    }
  }
  let rows = body.map(cells)
  let headings = head.map(row => cells(row.map(bold)))
  if kept > 0 {
    // Typst keeps rows together only if a cell spans them, so an empty column has such cells.
    let tie(rows) = table.cell(rowspan: rows, inset: 0pt, breakable: false, [])
    rows.first().push(tie(kept))
    rows.at(kept).push(table.cell(rowspan: rows.len() - 2 * kept, inset: 0pt, breakable: true, []))
    rows.at(-kept).push(tie(kept))
    headings = headings.map(row => row + (tie(1),))
  }
  table(
    columns: widths.map(width => width * 1fr) + if kept > 0 { (0pt,) },
    align: (x, y) => columns.at(x, default: columns.first()).side + if y < head.len() { bottom } else { top },
    inset: (x: spacing(columns, widths) / 2 * 1em, y: 0.36em),
    stroke: none,
    fill: (x, y) => if y >= head.len() and calc.odd(y - head.len()) { stripe },
    if head == () { table.hline(stroke: 0.5pt + accent) } else { table.header(..headings.flatten(), table.hline(stroke: 0.8pt + accent)) },
    ..rows.flatten(),
    table.hline(stroke: 0.5pt + accent),
  )
}

#let folded(specs, room, page-lines, head, body, folds) = {
  let widths = shared(specs, (room - fold-gap * (folds - 1)) / folds)
  let rows = calc.ceil(body.len() / folds)
  if rows > calc.min(fold-rows.most, page-lines - 4) {
    columns(folds, gutter: fold-gap * 1em, ruled(specs, widths, head, body, kept: rows-kept))
  } else {
    let parts = body.chunks(rows).map(part => ruled(specs, widths, head, part))
    whole(grid(columns: (1fr,) * folds, column-gutter: fold-gap * 1em, ..parts))
  }
}

#let cut(columns, room, head, body) = for group in in-groups(columns, room) {
  let picked(row) = group.map(at => row.at(at))
  let unmerged(row) = picked(row).map(cell => if type(cell) == dictionary { cell.body } else if cell == none { [] } else { cell })
  let width = calc.min(room, total(picked(columns), "most") * 1.3)
  block(width: width * 1em, ruled(picked(columns), shared(picked(columns), width), head.map(unmerged), body.map(unmerged)))
}

// The table, in `room` ems, on pages that hold `page-lines` rows of one line.
#let arranged(columns, room, page-lines, head, body, is-simple, may-fold) = {
  let folds = calc.min(most-folds, calc.floor((room + fold-gap) / (total(columns, "line") + fold-gap)), calc.quo(body.len(), fold-rows.least * calc.ceil(columns.len() / 3)))
  let has-breaks = columns.any(column => column.most-breaks > 0)
  if total(columns, "least") > room and columns.len() > 2 {
    cut(columns, room, head, body)
  } else if folds > 1 and is-simple and may-fold and not has-breaks {
    // Rather 10 rows twice than 7, 7 and 6.
    let even = range(folds, 1, step: -1).find(count => calc.rem(body.len(), count) == 0)
    folded(columns, room, page-lines, head, body, if even == none { folds } else { even })
  } else {
    // The eye loses its row in a narrow table that is stretched across a page.
    let width = if room > widest-stretched and total(columns, "most") * 2 < room { calc.min(room, calc.max(total(columns, "most") * 1.5, 26)) } else { room }
    let widths = shared(columns, width)
    let lines = lines-in(columns, widths, body.len())
    let is-long = not is-simple or lines > page-lines * share-kept
    // What cannot be split must fit on a page, even if that is a small card.
    let rows-in-a-page = page-lines / most-lines-in-a-row(columns, widths)
    set table.cell(breakable: true) if rows-in-a-page < 1
    let kept = if lines > 3 * body.len() or body.len() <= 3 * rows-kept { 2 } else { rows-kept }
    if not (is-simple and is-long) or body.len() <= 2 * kept or lines > 6 * body.len() or rows-in-a-page < kept { kept = 0 }
    let all = block(width: width * 1em, ruled(columns, widths, head, body, kept: kept))
    if is-long { all } else { whole(all) }
  }
}

// `under` is the heading that it is under, by which a table with no title is known if it floats.
// `lead` is what comes before it, and goes along if the table is given pages of its own.
#let data-table(name, columns, head, body, lead: none, title: none, note: none, under: "", is-simple: true, may-fold: true, is-nested: false) = context {
  let room = room()
  let columns = columns.map(measured)
  let usual = calc.max(text.size * 0.9, smallest-type)
  // The largest type in which the table has this need met in this width, if there is one.
  let size-for(need, width, least: smallest-type) = {
    let size = calc.min(usual, width / total(columns, need) * 0.999)
    if size >= calc.min(least, usual) { size }
  }
  let first(..sizes) = sizes.pos().find(size => size != none)
  let set-in(width, title: title, height: room.height) = block(width: 100%, above: 1.15em, below: 1.25em, {
    if title != none { block(below: 0.55em, sticky: true, text(weight: "bold", title)) }
    if note != none { block(above: 0pt, below: 0.6em, sticky: true, text(size: usual, fill: grey, note)) }
    let size = first(size-for("ease", width), size-for("least", width), smallest-type)
    set text(size: size)
    set par(leading: 0.48em, spacing: 0.7em)
    set table.cell(breakable: false) if is-simple
    arranged(columns, width / size, height / (size * row-height), head, body, is-simple, may-fold)
  })

  let fits(width) = size-for("least", width) != none
  let lines(width) = lines-in(columns, shared(columns, width / usual), body.len())
  // A few rows are better broken into lines than floated away, but not long prose into thin strips.
  let suits-a-column() = {
    let is-small = body.len() <= few-rows and size-for("least", room.column, least: 8pt) != none
    let is-squeezed() = page.columns > 1 and lines(room.column) > 2.4 * lines(room.width)
    (is-small or size-for("ease", room.column) != none) and not is-squeezed()
  }
  // A long table of figures is better turned than broken into lines.
  let has-prose = columns.any(column => column.line > comfortable + padding)
  let is-cramped = body.len() > few-rows and not has-prose and size-for("ease", room.width) == none and size-for("ease", room.turned-width) != none
  let called = if title == none { under } else { title }
  let apart(width, height) = lead + set-in(width, height: height, title: if lead == none { called } else { title })
  if is-nested {
    lead + block(above: 1.15em, below: 1.25em, layout(inside => set-in(inside.width)))
  } else if columns.len() == 1 or suits-a-column() {
    lead + set-in(room.column)
  } else if not fits(room.width) or is-cramped {
    turned(apart(room.turned-width, room.turned-height))
  } else if page.columns == 1 {
    lead + set-in(room.width)
  } else if can-float(set-in(room.width, title: called)) {
    lead + floating(set-in(room.width, title: called), name, called: called)
  } else {
    page(columns: 1, apart(room.width, room.height))
  }
}
