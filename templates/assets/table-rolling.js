// Joins a Roll button to its table: a random table's results, or the odds of a card's bands.
(() => {
  "use strict";

  const { make, light, panelOf } = dicebook;

  const linksOf = (figure) => figure.querySelectorAll(".db-links > span");

  // The button goes above, where a reader finds it without scrolling past a hundred rows.
  function addToResults({ figure, frame, headings, body, data }) {
    const panel = panelOf(data.plan, linksOf(figure), ([{ rolled }]) => light(figure, body[rolled.row] ?? []));
    frame.before(make("div", { className: "db-tools db-above" }, ...panel.controls, panel.output, panel.history));
    if (!panel.picker || !data.modifiers) return;
    // Each modifier has a column of chances, and only the picked one's is shown.
    panel.picker.onchange = () => {
      for (const row of [headings, ...body]) {
        for (const [at, cell] of row.slice(-data.modifiers).entries()) cell.hidden = at !== panel.choice;
      }
    };
    panel.picker.onchange();
  }

  function addToOdds({ figure, card, headings, body, cells, data, bar, output }) {
    const bands = card?.querySelector(".db-table") === figure ? card.querySelectorAll(".db-bands li") : [];
    const lightResult = ([{ rolled }], choice) => {
      bar.classList.remove("db-reading");
      light(card ?? figure, [headings[rolled.row + 1], cells[choice][rolled.row], bands[rolled.row]]);
    };
    const panel = panelOf(data.plan, linksOf(figure), lightResult, output);
    bar.append(...panel.controls, output, panel.history);

    const chooseRow = (chosen) => {
      if (!panel.picker) return;
      panel.picker.value = chosen;
      for (const [r, [label]] of body.entries()) {
        label.parentElement.classList.toggle("db-chosen", r === chosen);
        label.ariaCurrent = r === chosen ? "true" : null;
      }
    };
    panel.picker?.addEventListener("change", () => {
      light(card ?? figure, []);
      chooseRow(panel.choice);
    });
    chooseRow(panel.choice);
    return chooseRow;
  }

  // For a card's odds, this returns a function that chooses the row to roll on.
  dicebook.addRolling = (parts) => {
    if (parts.data.plan && !parts.data.random) return addToOdds(parts);
    if (parts.data.plan) addToResults(parts);
    else parts.bar.append(parts.output);
  };
})();
