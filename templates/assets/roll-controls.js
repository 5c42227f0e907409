// Making things rollable: dice in prose, an author's own tables, and cards. render/rolling.py marks them.
(() => {
  "use strict";

  const { make, forEvery, Roll, RollPanel, view } = dicebook;
  const EARLIER_TOTALS = 3;

  const planOf = (marker) => JSON.parse(marker.dataset.plan);

  // A panel whose results are in its plan. `links` give their addresses.
  const panelOf = (plan, links, rolled, output) =>
    new RollPanel(plan, { resultOf: ({ html }) => view.resultOf(html, links), rolled }, output);

  const toolsOf = (panel) => make("div", { className: "db-tools" }, ...panel.controls, panel.output, panel.history);

  function addToCard(marker) {
    const card = marker.closest(".db-card") ?? marker.parentElement;
    const texts = [...card.children].slice(1, [...card.children].indexOf(marker));
    const printed = {
      stat: card.querySelectorAll(".db-stats"),
      subtitle: texts.filter((text) => text.matches(".db-subtitle")),
      text: texts.filter((text) => !text.matches(".db-subtitle")),
    };
    const hidePrinted = (fields) => {
      for (const element of fields.flatMap(({ part = "stat" }) => [...(printed[part] ?? [])])) element.hidden = true;
    };
    marker.after(toolsOf(panelOf(planOf(marker), marker.children, hidePrinted)));
  }

  function addToTypedTable(marker) {
    const [table, plan] = [marker.closest("table"), planOf(marker)];
    if (!table) return;
    // A long table may go on in the next one.
    const tables = [...document.querySelectorAll("table")];
    const rows = tables.slice(tables.indexOf(table)).flatMap((each) => [...each.rows]);
    const cellsOf = ({ rolled }, at) => plan.cells[at][rolled.row]?.map(([r, c]) => rows[r]?.cells[c]) ?? [];
    for (const [[r, c]] of plan.cells.flat()) rows[r]?.cells[c]?.classList.add("db-short");
    let lit = [];
    const panel = new RollPanel(plan, {
      resultOf(field, at) {
        const [range, ...results] = cellsOf(field, at);
        return range
          ? view.resultOfCells(results)
          : make("span", { className: "db-result" }, panel.word("No such row"));
      },
      rolled(fields) {
        for (const cell of lit) cell?.classList.remove("db-lit");
        lit = fields.flatMap(cellsOf);
        for (const cell of lit) cell?.classList.add("db-lit");
      },
    });
    const tools = toolsOf(panel);
    tools.classList.add("db-above");
    if (table.tHead?.textContent.trim() === "") table.tHead.hidden = true;
    (table.closest(".md-typeset__scrollwrap") ?? table).before(tools);
  }

  function rollInProse(dice) {
    if (!dice.nextElementSibling?.matches(".db-inline") || dice.nextSibling !== dice.nextElementSibling) {
      dice.after(make("output", { className: "db-inline" }));
    }
    const [output, [{ rolled, lines }]] = [dice.nextSibling, new Roll(planOf(dice)).fields];
    const [earlier, total] = [output.totals ?? [], view.asText(rolled.value)];
    output.totals = [total, ...earlier].slice(0, EARLIER_TOTALS);
    output.replaceChildren(
      make(
        "span",
        { className: "db-fresh" },
        view.workingOf(lines, (english) => english),
        lines.at(-1)?.rolled === rolled ? "" : make("b", {}, `→ ${total} `),
        earlier.length ? make("small", {}, `(${earlier.join(", ")})`) : "",
      ),
    );
  }

  // By delegation, so that dice work too where a result has copied them.
  const rollTarget = (event) => {
    const dice = event.target.closest?.(".db-dice");
    if (!dice || (event.key && !["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    rollInProse(dice);
  };
  for (const type of ["click", "keydown"]) document.addEventListener(type, rollTarget);

  forEvery(".db-dice", (dice) => Object.assign(dice, { role: "button", tabIndex: 0 }));
  forEvery(".db-rolls", addToTypedTable);
  forEvery(".db-generator", addToCard);
  dicebook.panelOf = panelOf;
})();
