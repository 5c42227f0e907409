// Joins a Roll button to its table: a random table's results, or the odds of a card's bands.
(() => {
  "use strict";

  const { make, required, light, panelOf, keepInAddress } = dicebook;

  /** @param {HTMLElement} figure */
  const linksOf = (figure) => figure.querySelectorAll(".db-links > span");

  /**
   * The button goes above, where a reader finds it without scrolling past a hundred rows.
   * @type {(parts: TableParts, plan: Plan) => void}
   */
  function addToResults({ figure, frame, headings, body, data }, plan) {
    /** @type {Rolling.Source["rolled"]} */
    const lightRow = ([field]) => light(figure, body[field?.rolled.row ?? -1] ?? []);
    const panel = panelOf(plan, linksOf(figure), lightRow);
    frame.before(make("div", { className: "db-tools db-above" }, ...panel.controls, panel.output, panel.history));
    const { modifiers } = data;
    if (!panel.picker || !modifiers) return keepInAddress(panel);
    // Each modifier has a column of chances, and only the picked one's is shown.
    const showPicked = () => {
      for (const row of [headings, ...body]) {
        for (const [at, cell] of row.slice(-modifiers).entries()) cell.hidden = at !== panel.choice;
      }
    };
    panel.picker.onchange = showPicked;
    showPicked();
    keepInAddress(panel);
  }

  /** @type {(parts: TableParts, plan: Plan) => ChooseRow} */
  function addToOdds({ figure, card, headings, body, cells, bar, output }, plan) {
    const bands = card?.querySelector(".db-table") === figure ? card.querySelectorAll(".db-bands li") : [];
    /** @type {Rolling.Source["rolled"]} */
    const lightResult = ([field], choice) => {
      const row = field?.rolled.row;
      light(card ?? figure, row === undefined ? [] : [headings[row + 1], cells[choice][row], bands[row]]);
    };
    const panel = panelOf(plan, linksOf(figure), lightResult);
    bar.append(...panel.controls, output, panel.output, panel.history);

    /** @type {ChooseRow} */
    const chooseRow = (chosen) => {
      if (!panel.picker) return;
      panel.picker.value = String(chosen);
      for (const [r, [label]] of body.entries()) {
        required(label.parentElement).classList.toggle("db-chosen", r === chosen);
        label.ariaCurrent = r === chosen ? "true" : null;
      }
    };
    panel.picker?.addEventListener("change", () => chooseRow(panel.choice));
    chooseRow(panel.choice);
    keepInAddress(panel);
    return chooseRow;
  }

  // For a card's odds, this returns a function that chooses the row to roll on.
  dicebook.addRolling = (parts) => {
    const { plan, random } = parts.data;
    if (plan && !random) return addToOdds(parts, plan);
    if (plan) addToResults(parts, plan);
    else parts.bar.append(parts.output);
  };
})();
