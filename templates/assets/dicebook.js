// Things to try on tables, cards and scales. Every figure and text used here was made when the site
// was built and sits in a data-db attribute; this script knows nothing about dice or formats.
(() => {
  "use strict";

  const make = (tag, properties = {}, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const textOf = (cell) => cell.textContent.trim();

  const light = (root, elements) => {
    for (const old of root.querySelectorAll(".db-lit, .db-picked")) {
      old.classList.remove("db-lit", "db-picked");
    }
    for (const element of elements) element.classList.add("db-lit");
  };

  const pickByChance = (chances) => {
    let left = Math.random() * chances.reduce((sum, chance) => sum + chance, 0);
    const index = chances.findIndex((chance) => (left -= chance) < 0);
    return index < 0 ? chances.findLastIndex(Boolean) : index;
  };

  // The clipboard interface is missing on plain http, and may refuse elsewhere.
  const copy = async (text) => {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      const [area, focused] = [make("textarea", { value: text }), document.activeElement];
      document.body.append(area);
      area.select();
      document.execCommand("copy");
      area.remove();
      focused.focus();
    }
  };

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
    let current = Math.max(0, body.findIndex(([label]) => /^[+-]?0$/.test(textOf(label))));
    let stop = cells[0]?.[0];

    const caption = figure.querySelector("figcaption") ?? card?.firstElementChild;
    table.setAttribute("aria-label", caption?.firstChild.textContent ?? headings.map(textOf).join(", "));

    const select = (r, c) => {
      const cell = cells[r]?.[c];
      if (!cell) return;
      light(card ?? figure, [...body[r], ...rows.map((row) => row[c + 1])]);
      cell.classList.add("db-picked");
      [stop.tabIndex, cell.tabIndex, stop, current] = [-1, 0, cell, r];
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

    const rollRow = () => {
      const r = pickByChance(data.chances.map((row) => row.at(-1)));
      light(figure, body[r]);
      body[r][0].scrollIntoView({ block: "nearest" });
      output.value = `${textOf(body[r][0])}: ${textOf(body[r][1])}`;
    };
    const rollBand = () => {
      const c = pickByChance(data.chances[current]);
      light(card, [body[current][0], headings[c + 1], cells[current][c], bands[c]]);
      output.value = `${textOf(body[current][0])} → ${textOf(bands[c])}`;
    };
    if (data.random || bands.length) {
      button("Roll", data.random ? rollRow : rollBand).className = "db-roll";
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
    tools.append(output);

    const frame = figure.querySelector(".db-scroll");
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

  const start = () => {
    for (const [selector, setUp] of [[".db-table", enliven], [".db-converter", addConverter]]) {
      for (const element of document.querySelectorAll(`${selector}:not([data-ready])`)) {
        element.dataset.ready = "";
        setUp(element);
      }
    }
  };
  start();
  // With instant navigation the theme swaps pages without loading this script again.
  window.document$?.subscribe(start);
})();
