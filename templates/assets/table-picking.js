// Picking a table's cell, by tap or arrow key: its row and column light up, and its exact value shows.
(() => {
  "use strict";

  const { light } = dicebook;
  const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  const SHORT = 12; // characters, under which a cell is kept on one line

  const textOf = (cell) => cell.textContent.trim();

  // `chooseRow` is given for a card's odds. There a lit column would read as the result of a roll,
  // so nothing is lit, and the row becomes the one that Roll uses.
  function addPicking({ figure, card, headings, body, cells, data, bar, output }, chooseRow) {
    let tabStop = cells[0]?.[0];

    const say = (text) => {
      if (!output.isConnected) bar.append(output);
      output.value = text;
      bar.classList.toggle("db-reading", Boolean(text));
    };
    const mark = (r, lit) => {
      light(card ?? figure, chooseRow ? [] : lit);
      chooseRow?.(r);
    };
    const pickRow = (r) => {
      mark(r, body[r]);
      say("");
    };
    const pick = (r, c) => {
      const [cell, exact] = [cells[r][c], data.exact[r]?.[c]];
      mark(r, [...body[r], headings[c + 1], ...cells.map((row) => row[c])]);
      cell.classList.add("db-picked");
      [tabStop.tabIndex, cell.tabIndex, tabStop] = [-1, 0, cell];
      const equals = exact ? ` ${exact.startsWith("≈") ? "" : "= "}${exact}` : "";
      say(`${textOf(body[r][0])}, ${textOf(headings[c + 1])}: ${textOf(cell) || "–"}${equals}`);
      cell.focus({ preventScroll: true });
    };
    const move = (r, c, [down, across]) => {
      const next = cells[r + down]?.[c + across];
      if (next?.hidden && across) return move(r, c + across, [down, across]);
      if (!next) return;
      pick(r + down, c + across);
      next.scrollIntoView({ block: "nearest", inline: "nearest" });
    };
    const onKey = (event, r, c) => {
      if (event.target !== cells[r][c]) return; // a link or dice in the cell have keys of their own
      if (event.key === "Escape") {
        light(card ?? figure, []);
        say("");
      }
      const step = MOVES[event.key] ?? (["Enter", " "].includes(event.key) && [0, 0]);
      if (!step) return;
      event.preventDefault();
      move(r, c, step);
    };
    const unlessOnControl = (action) => (event) => {
      if (!event.target.closest("a, button, [role=button]")) action();
    };

    for (const [r, row] of cells.entries()) {
      body[r][0].onclick = unlessOnControl(() => pickRow(r));
      for (const [c, cell] of row.entries()) {
        if (data.exact[r]?.[c]) cell.title = data.exact[r][c];
        if (textOf(cell).length < SHORT) cell.classList.add("db-short");
        cell.tabIndex = cell === tabStop ? 0 : -1;
        cell.onclick = unlessOnControl(() => pick(r, c));
        cell.onkeydown = (event) => onKey(event, r, c);
      }
    }
  }

  dicebook.addPicking = addPicking;
})();
