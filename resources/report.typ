// The report and the log plots. All text comes as JSON strings, so none of it is read as markup.
#let doc = json(bytes(sys.inputs.document))

#let ink = rgb("#1c2733")
#let muted = rgb("#5b6775")
#let rule = rgb("#aab3bd")
#let faint = rgb("#e2e6ea")
#let accent = rgb("#17557f")
#let grades = (
  pass: rgb("#1a7048"),
  caution: rgb("#9a5b00"),
  fail: rgb("#b3261e"),
  warning: rgb("#9a5b00"),
  note: muted,
)

#set document(title: doc.title)
#set text(font: "DejaVu Sans", size: 8.5pt, fill: ink, ligatures: false, overhang: false)
#set par(leading: 0.62em, spacing: 0.9em, linebreaks: "simple")
#set list(marker: text(accent)[•], spacing: 0.85em)
#set page(
  width: doc.width * 1pt,
  height: doc.height * 1pt,
  margin: (x: (doc.width - 495) / 2 * 1pt, top: 44pt, bottom: 54pt),
  footer: context text(6.5pt, muted)[
    #doc.footer #h(1fr) #counter(page).display("1 of 1", both: true)
  ],
)
#show heading.where(level: 1): it => block(above: 22pt, below: 9pt, sticky: true, width: 100%,
  inset: (bottom: 5pt), stroke: (bottom: 0.6pt + accent), text(12pt, accent, it.body))
#show heading.where(level: 2): it => block(above: 14pt, below: 7pt, sticky: true, text(9pt, it.body))

#let picture(figure) = image(bytes(figure.svg), format: "svg",
  width: figure.width * 1pt, height: figure.height * 1pt)
#let graded(word) = text(grades.at(word), weight: "bold", upper(word.first()) + word.slice(1))
#let swatch(colour) = box(width: 6pt, height: 5.5pt, fill: rgb(colour), stroke: 0.3pt + muted)

#let data-table(t) = {
  if t.title != "" { heading(level: 2, outlined: false, t.title) }
  if t.note != "" { block(sticky: t.rows.len() > 0, text(muted, t.note)) }
  if t.rows.len() == 0 { return }
  let cell(row, column, words) = if t.graded.at(column) and words in grades {
    graded(words)
  } else if column == 0 and t.colours.len() > 0 {
    grid(columns: (10pt, 1fr), swatch(t.colours.at(row)), words)
  } else { words }
  let head((words, numeric)) = text(muted, weight: "bold", if numeric and t.turned > 0 {
    rotate(-90deg, reflow: true, box(width: t.turned * 1pt, align(left, words)))
  } else { words })
  set text(7.5pt)
  set par(leading: 0.5em)
  set table.cell(breakable: t.rows_break)
  block(breakable: t.table_breaks, below: 12pt, table(
    columns: t.widths.map(width => width * 1pt),
    align: (x, y) => (if t.right.at(x) { right } else { left }) + (if y == 0 { bottom } else { top }),
    inset: (x: 4pt, y: 3.4pt),
    stroke: (_, y) => (bottom: if y == 0 { 0.6pt + rule } else { 0.4pt + faint }),
    table.header(..t.headings.zip(t.numeric).map(head)),
    ..t.rows.enumerate().map(((y, row)) => row.enumerate().map(((x, words)) => cell(y, x, words))).flatten(),
  ))
}

#let summary(first) = {
  let colour = grades.at(first.grade)
  text(19pt, accent, weight: "bold", doc.title)
  block(above: 10pt, text(muted, first.about))
  block(above: 14pt, width: 100%, inset: 10pt, fill: colour.lighten(92%), stroke: (left: 3pt + colour), {
    block(below: 11pt, text(11pt, colour, weight: "bold", first.headline))
    grid(columns: (68pt, 52pt, 1fr), row-gutter: 8pt,
      ..first.checks.map(((check, grade, why)) => (strong(check), graded(grade), why)).flatten())
  })
  heading(level: 2, outlined: false, first.scores_heading)
  grid(columns: (1fr,) * 5, column-gutter: 5pt, inset: 7pt, fill: faint.lighten(55%),
    ..first.scores.map(score => stack(spacing: 6pt,
      text(7.5pt, weight: "bold", score.name),
      text(16pt, accent, weight: "bold", score.value),
      text(7.5pt, score.range),
      par(leading: 0.45em, text(6pt, muted, score.meaning)),
    )))
  block(above: 7pt, text(7pt, muted, first.scores_note))
  block(above: 14pt, below: 7pt, text(9pt, weight: "bold")[What to distrust])
}

// As many of the doubts as page one has room for, and the charts if room is left after those.
#let doubts(first, room) = {
  let some(count) = block(width: room.width, text(8pt, {
    if first.doubts.len() == 0 [
      No facies, well or input stands out. The scores speak only for rock like that in the core.
    ] else { list(..first.doubts.slice(0, count)) }
    if count < first.doubts.len() { text(muted)[More is in the audit and the checks that follow.] }
  }))
  let fits(content) = measure(content, width: room.width).height < room.height - 24pt
  let count = calc.min(first.doubts.len(), 8)
  while count > 1 and not fits(some(count)) { count -= 1 }
  let titles = ("Proportions", "Fairness, all facies").map(title => text(9pt, weight: "bold", title))
  let charted = some(count) + block(above: 14pt,
    grid(columns: (1fr, auto), row-gutter: 7pt, ..titles, ..first.charts.map(picture)))
  if first.charts.len() > 0 and fits(charted) { charted } else { some(count) }
}

#let signatures = grid(columns: (3fr, 3fr, 2fr), column-gutter: 16pt,
  ..("Prepared by", "Reviewed by", "Date").map(role => block(width: 100%, inset: (top: 4pt),
    stroke: (top: 0.5pt + rule), text(7pt, muted, role))))

#if "first" in doc {
  summary(doc.first)
  block(height: 1fr, width: 100%, layout(room => doubts(doc.first, room)))
  signatures
  pagebreak()
  heading(outlined: false)[Contents]
  let rows = calc.ceil((doc.sections.len() + calc.min(doc.plots.len(), 1)) / 2)
  block(height: rows * 11.5pt - 3pt, columns(2, gutter: 24pt, {
    set par(leading: 5pt)
    outline(title: none, depth: 1)
  }))
}

#for section in doc.sections {
  heading(section.title)
  for (part, next) in section.blocks.zip((..section.blocks.slice(1), (:))) {
    // A chart stays on the page of its own table, which has no title.
    let paired = next.at("title", default: none) == ""
    if part.kind == "table" { data-table(part) }
    else if part.kind == "figure" { block(below: 10pt, sticky: paired, picture(part)) }
    else { block(sticky: true, part.text) }
  }
}

#for (number, plot) in doc.plots.enumerate() {
  pagebreak(weak: true)
  if number == 0 and "first" in doc { place(hide(heading[Log plots])) }
  if plot.bookmark != "" { place(hide(heading(level: 2, plot.bookmark))) }
  place(top + center, picture(plot))
  v(1pt)
}
