// Making things rollable: dice in prose, an author's own tables, and cards. render/scripts/rolling.py marks them.
(() => {
  "use strict";

  const { make, required, forEvery, Roll, RollPanel, keepInAddress, view } = dicebook;
  const EARLIER_TOTALS = 3;

  /**
   * The last few totals that each output of some dice in prose has shown.
   * @type {WeakMap<Element, string[]>}
   */
  const totalsShown = new WeakMap();

  /** @type {(marker: HTMLElement) => Plan} */
  const planOf = (marker) => JSON.parse(required(marker.dataset.plan));

  /**
   * Each marker's tables, which are read once for all the plans that share them.
   * @type {WeakMap<Element, Plan.Row[][]>}
   */
  const tablesRead = new WeakMap();

  /**
   * The tables and links that render/scripts/shared_tables.py has written once for a whole page.
   * @param {string} key
   */
  function sharedTables(key) {
    const marker = required(document.querySelector(`.db-shared-tables[data-key="${key}"]`));
    if (!tablesRead.has(marker)) tablesRead.set(marker, JSON.parse(required(marker.dataset.tables)));
    return { tables: tablesRead.get(marker), links: marker.children };
  }

  /**
   * A panel whose results are in its plan. `ownLinks` give their addresses.
   * @type {Dicebook["panelOf"]}
   */
  function panelOf(plan, ownLinks, rolled) {
    const { tables, links } = plan.sharedTables
      ? sharedTables(plan.sharedTables)
      : { tables: plan.tables, links: ownLinks };
    return new RollPanel({ ...plan, tables }, { resultOf: ({ html }) => view.resultOf(html, links), rolled });
  }

  /** @type {(panel: Rolling.Panel) => HTMLElement} */
  const toolsOf = (panel) => make("div", { className: "db-tools" }, ...panel.controls, panel.output, panel.history);

  /** @param {HTMLElement} marker */
  function addToCard(marker) {
    const card = marker.closest(".db-card") ?? required(marker.parentElement);
    const children = [...card.querySelectorAll(":scope > *")];
    const texts = children.slice(1, children.indexOf(marker));
    const printed = {
      stat: [...card.querySelectorAll(".db-stats")],
      subtitle: texts.filter((text) => text.matches(".db-subtitle")),
      text: texts.filter((text) => !text.matches(".db-subtitle")),
    };
    /** @param {Rolling.Field[]} fields */
    const hidePrinted = (fields) => {
      // A title that is rolled is printed among the stats.
      const parts = fields.map(({ part }) => (part === "title" ? "stat" : (part ?? "stat")));
      for (const [part, elements] of Object.entries(printed)) {
        const isRolled = parts.some((each) => each === part);
        for (const element of elements) element.classList.toggle("db-replaced", isRolled);
      }
    };
    const panel = panelOf(planOf(marker), marker.children, hidePrinted);
    marker.after(toolsOf(panel));
    keepInAddress(panel, true);
  }

  /** @param {HTMLElement} marker */
  function addToTypedTable(marker) {
    const table = marker.closest("table");
    const plan = /** @type {TypedTablePlan} */ (planOf(marker));
    if (!table) return;
    // A long table may go on in the next one.
    const tables = [...document.querySelectorAll("table")];
    const rows = tables.slice(tables.indexOf(table)).flatMap((each) => [...each.rows]);
    /** @type {(field: Rolling.Field, at: number) => (Element | undefined)[]} */
    const cellsOf = ({ rolled }, at) => plan.cells[at][required(rolled.row)]?.map(([r, c]) => rows[r]?.cells[c]) ?? [];
    for (const [[r, c]] of plan.cells.flat()) rows[r]?.cells[c]?.classList.add("db-short");
    /** @type {(Element | undefined)[]} */
    let lit = [];
    /** @type {Rolling.Panel} */
    const panel = new RollPanel(plan, {
      resultOf(field, at) {
        const [range, ...results] = cellsOf(field, at);
        if (!range) return make("span", { className: "db-result" }, panel.word("No such row"));
        const result = view.resultOfCells(results);
        for (const inner of result.querySelectorAll(".db-table-roll")) rollInProse(inner);
        return result;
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
    keepInAddress(panel);
  }

  /** @param {HTMLElement} dice */
  function rollInProse(dice) {
    if (!dice.nextElementSibling?.matches(".db-inline") || dice.nextSibling !== dice.nextElementSibling) {
      dice.after(make("output", { className: "db-inline" }));
    }
    const output = required(dice.nextElementSibling);
    const [{ rolled, lines }] = new Roll(planOf(dice)).fields;
    const earlier = totalsShown.get(output) ?? [];
    const total = view.asText(rolled.value);
    totalsShown.set(output, [total, ...earlier].slice(0, EARLIER_TOTALS));
    output.replaceChildren(
      make(
        "span",
        { className: "db-fresh" },
        view.workingOf(lines, (english) => english),
        lines.at(-1)?.rolled.value === rolled.value ? "" : make("b", {}, `→ ${total} `),
        earlier.length ? make("small", {}, `(${earlier.join(", ")})`) : "",
      ),
    );
  }

  /**
   * By delegation, so that dice work too where a result has copied them.
   * @param {Event & { key?: string }} event
   */
  const rollTarget = (event) => {
    const dice = event.target instanceof Element && event.target.closest(".db-dice");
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
