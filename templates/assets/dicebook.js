// Things to try on tables, cards and scales. Every figure and text used here was made when the site
// was built and sits in a data-db attribute; rolling is left to the roll-*.js scripts.
(() => {
  "use strict";

  const { make, light, copy, forEvery, panelOf } = dicebook;
  const textOf = (cell) => cell.textContent.trim();

  // Markdown has no row headers, so each row's first cell is made one here.
  const addHeaders = (table) => {
    for (const heading of table.tHead.rows[0].cells) heading.scope = "col";
    for (const { cells: [first] } of table.tBodies[0].rows) {
      const header = make("th", { scope: "row" }, ...first.childNodes);
      header.style.textAlign = first.style.textAlign;
      first.replaceWith(header);
    }
  };

  const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

  function enliven(figure) {
    const table = figure.querySelector("table");
    if (!table?.tHead) return;
    const data = JSON.parse(figure.dataset.db);
    addHeaders(table);
    const rows = [...table.rows].map((row) => [...row.cells]);
    const [headings, ...body] = rows;
    const cells = body.map((row) => row.slice(1));
    const card = figure.closest(".db-card");
    const bands = card?.querySelector(".db-table") === figure ? card.querySelectorAll(".db-bands li") : [];
    const output = make("output");
    const tools = make("div", { className: "db-tools" });
    const word = (english) => data.words?.[english] ?? english;
    const button = (label, onclick) =>
      tools.appendChild(make("button", { type: "button", onclick }, word(label)));
    const frame = figure.querySelector(".db-scroll");
    let stop = cells[0]?.[0];

    const caption = figure.querySelector("figcaption") ?? card?.firstElementChild;
    table.setAttribute("aria-label", caption?.firstChild.textContent ?? headings.map(textOf).join(", "));

    const select = (r, c) => {
      const cell = cells[r]?.[c];
      if (!cell || cell.hidden) return;
      light(card ?? figure, [...body[r], ...rows.map((row) => row[c + 1])]);
      cell.classList.add("db-picked");
      [stop.tabIndex, cell.tabIndex, stop] = [-1, 0, cell];
      if (panel?.picker && !data.random) panel.picker.value = r;
      cell.focus();
      const exact = data.exact[r][c];
      output.value = `${textOf(body[r][0])}, ${textOf(headings[c + 1])}: ${textOf(cell) || "–"}` +
        (exact && ` ${exact.startsWith("≈") ? "" : "= "}${exact}`);
    };

    cells.forEach((row, r) => {
      body[r][0].onclick = () => select(r, 0);
      row.forEach((cell, c) => {
        if (data.exact[r]?.[c]) cell.title = data.exact[r][c];
        if (textOf(cell).length < 12) cell.classList.add("db-short");
        cell.tabIndex = cell === stop ? 0 : -1;
        cell.onclick = () => select(r, c);
        cell.onkeydown = (event) => {
          const move = MOVES[event.key] ?? (["Enter", " "].includes(event.key) && [0, 0]);
          if (event.key === "Escape") light(card ?? figure, []);
          if (!move) return;
          event.preventDefault();
          select(r + move[0], c + move[1]);
        };
      });
    });

    const lightResult = ([{ rolled: { row } }], choice) => {
      if (!data.random) return light(card ?? figure, [body[choice][0], headings[row + 1], cells[choice][row], bands[row]]);
      light(figure, body[row]);
      const [cell, view] = [body[row][0].getBoundingClientRect(), frame.getBoundingClientRect()];
      frame.scrollTop += cell.top - view.top - view.height / 2;
    };
    const panel = data.plan && panelOf(data.plan, figure.querySelectorAll(".db-links > span"), lightResult, output);
    if (panel) tools.append(...panel.controls);

    // Each modifier has a column of chances, and only the picked one's is shown.
    if (panel?.picker && data.modifiers) {
      panel.picker.onchange = () => {
        for (const row of rows) {
          row.slice(-data.modifiers).forEach((cell, at) => (cell.hidden = at !== panel.choice));
        }
      };
      panel.picker.onchange();
    }

    if (data.chances && !data.random) {
      const shade = (on) => {
        toggle.setAttribute("aria-pressed", on);
        cells.forEach((row, r) => row.forEach((cell, c) => {
          const chance = Math.min(1, Math.abs(data.chances[r][c] ?? 0));
          cell.style.setProperty("--db-shade", `${on ? chance * 32 : 0}%`);
        }));
      };
      const toggle = button("Shade", () => shade(toggle.getAttribute("aria-pressed") !== "true"));
      shade(Boolean(data.shade));
    }
    for (const [label, text] of [["Copy Markdown", data.markdown], ["Copy CSV", data.csv]]) {
      button(label, () => copy(text).then(() => (output.value = word("Copied"))));
    }
    tools.append(output, panel?.history ?? "");

    frame.after(tools);
    frame.onscroll = () =>
      frame.classList.toggle("db-more", frame.scrollWidth - frame.scrollLeft > frame.clientWidth + 4);
    new ResizeObserver(frame.onscroll).observe(frame);
  }

  function addConverter(block) {
    const { steps, units, unit } = JSON.parse(block.dataset.db);
    const points = make("input", { type: "number", min: steps[0][0], max: steps.at(-1)[0] });
    const amount = make("input", { type: "number", min: 0, step: "any" });
    const choice = make("select", {}, ...Object.keys(units).map((name) => new Option(name)));
    const output = make("output");
    const say = (step) => {
      const [first, last] = [steps[0], steps.at(-1)];
      output.value = step ? `${step[0]} = ${step[2]}` : `${first[0]} = ${first[2]} … ${last[0]} = ${last[2]}`;
    };
    points.oninput = () => {
      amount.value = "";
      say(steps.find(([step]) => points.value !== "" && +step === +points.value));
    };
    amount.oninput = choice.onchange = () => {
      // Points round up. The margin keeps a floating-point hair from costing a whole point.
      const size = amount.value * units[choice.value] * (1 - 1e-12);
      const lowest = steps.length > 1 ? steps[0][1] ** 2 / steps[1][1] : 0;
      const step = size > lowest && steps.find(([, covered]) => covered >= size);
      points.value = step ? step[0] : "";
      say(step);
    };
    choice.value = unit;
    const labels = block.dataset;
    block.prepend(make("fieldset", {},
      labels.title ? make("legend", {}, labels.title) : "",
      make("label", {}, labels.points, points),
      make("label", {}, labels.amount, amount),
      unit && make("label", {}, labels.unit, choice),
      output));
    say();
  }

  forEvery(".db-table[data-db]", enliven);
  forEvery(".db-converter", addConverter);
})();
