// Picking a table's cell, by tap or arrow key: its row and column light up, and its exact value shows.
(() => {
  "use strict";

  const { light } = dicebook;
  /** @type {Record<string, number[] | undefined>} */
  const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  const SHORT = 12; // characters, under which a cell is kept on one line

  /** @type {(cell: Element) => string} */
  const textOf = (cell) => cell.textContent.trim();

  /**
   * In a table that rolls, what is lit is the last roll, so a pick only outlines its cell.
   * `chooseRow` is given for a card's odds, where the picked row becomes the one that Roll uses.
   * @type {Dicebook["addPicking"]}
   */
  function addPicking({ figure, headings, body, cells, data, bar, output }, chooseRow) {
    let tabStop = cells[0]?.[0];

    /** @param {string} text */
    const say = (text) => {
      if (!output.isConnected) bar.append(output);
      output.value = text;
      bar.classList.toggle("db-reading", Boolean(text) && !chooseRow);
    };
    /** @param {Element[]} lit */
    const mark = (lit) => {
      if (data.plan) figure.querySelector(".db-picked")?.classList.remove("db-picked");
      else light(figure, lit);
    };
    /** @param {number} r */
    const pickRow = (r) => {
      mark(body[r]);
      chooseRow?.(r);
      say("");
    };
    /** @type {(r: number, c: number) => void} */
    const pick = (r, c) => {
      const cell = cells[r][c];
      const exact = data.exact[r]?.[c];
      mark([...body[r], headings[c + 1], ...cells.map((row) => row[c])]);
      chooseRow?.(r);
      cell.classList.add("db-picked");
      tabStop.tabIndex = -1;
      cell.tabIndex = 0;
      tabStop = cell;
      const equals = exact ? ` ${exact.startsWith("≈") ? "" : "= "}${exact}` : "";
      say(`${textOf(body[r][0])}, ${textOf(headings[c + 1])}: ${textOf(cell) || "–"}${equals}`);
      cell.focus({ preventScroll: true });
    };
    /** @type {(r: number, c: number, step: number[]) => void} */
    const move = (r, c, [down, across]) => {
      const next = cells[r + down]?.[c + across];
      if (next?.hidden && across) return move(r, c + across, [down, across]);
      if (!next) return;
      pick(r + down, c + across);
      next.scrollIntoView({ block: "nearest", inline: "nearest" });
    };
    /** @type {(event: KeyboardEvent, r: number, c: number) => void} */
    const onKey = (event, r, c) => {
      if (event.target !== cells[r][c]) return; // a link or dice in the cell have keys of their own
      if (event.key === "Escape") {
        mark([]);
        say("");
      }
      const step = MOVES[event.key] ?? (["Enter", " "].includes(event.key) && [0, 0]);
      if (!step) return;
      event.preventDefault();
      move(r, c, step);
    };
    /** @type {(action: () => void) => (event: Event) => void} */
    const unlessOnControl = (action) => (event) => {
      const target = /** @type {Element} */ (event.target);
      if (!target.closest("a, button, [role=button]")) action();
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
