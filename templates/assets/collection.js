// Sorting and filtering a collection's list. Each row's rank, choices and amounts were worked out
// when the site was built, so this script reads no number from the page.
(() => {
  "use strict";
  const { make, required, forEvery, numberIn, rangeIn } = dicebook;

  // A browser takes about a second to lay out 5,000 rows, so a long list is shown a part at a time.
  const LONGEST_WHOLE = 400;
  const FIRST_ROWS = 50; // these are drawn again at every key
  const MORE_ROWS = 200;
  const FEW_FILTERS = 6; // more would push the list off a phone's screen, so they start folded
  const SPACED_RANGE = /(?<=\d) +(?:[-–]|to) +(?=\d)/g;

  /** @type {(text: string) => string} */
  const folded = (text) =>
    text
      .normalize("NFKD")
      .replace(/[\u0300-\u036f]/g, "")
      .toLowerCase();

  /** @type {(filter: Collection.RangeFilter, isWithin: (amount: number) => boolean) => Collection.RowTest} */
  const rowsWithin =
    ({ amounts }, isWithin) =>
    (at) =>
      amounts[at] !== null && isWithin(amounts[at]);

  /** @type {(rows: HTMLTableRowElement[], data: Collection.Data) => Collection.Control} */
  function wordsControl(rows, { words, unseen, filters }) {
    const texts = rows.map((row, at) =>
      folded([...Array.from(row.cells, (cell) => cell.textContent), unseen[at]].join(" ")),
    );
    const ranges = filters.filter((filter) => "amounts" in filter);
    const input = make("input", { type: "search", placeholder: words.Search, ariaLabel: words.Search });
    /**
     * The field that a range is of: the one named just `before` it, whose name is then used up.
     * Otherwise it is the first, unless a row has the range itself among its words.
     * @type {(range: string, before: string[]) => Collection.RangeFilter | undefined}
     */
    const fieldOf = (range, before) => {
      for (const filter of ranges) {
        const label = folded(filter.label).split(" ");
        const initials = label.map((word) => word[0]).join("");
        for (const name of [label, [initials]]) {
          if (String(before.slice(-name.length)) !== String(name)) continue;
          before.length -= name.length;
          return filter;
        }
      }
      return texts.some((text) => text.split(/[\s,()]/).includes(range)) ? undefined : ranges[0];
    };
    /** @type {Collection.Control["test"]} */
    const test = (value) => {
      /** @type {string[]} */
      const wanted = [];
      /** @type {Collection.RowTest[]} */
      const tests = [];
      const notes = [];
      for (const word of folded(value).replace(SPACED_RANGE, "-").trim().split(/\s+/)) {
        const isWithin = rangeIn(word);
        const filter = isWithin && fieldOf(word, wanted);
        if (filter) {
          tests.push(rowsWithin(filter, isWithin));
          notes.push(`${filter.label} ${word}: `);
        } else {
          wanted.push(word);
        }
      }
      /** @param {number} at */
      const passes = (at) => wanted.every((word) => texts[at].includes(word)) && tests.every((each) => each(at));
      return Object.assign(passes, { note: notes.join("") });
    };
    return { input, key: "-search", test };
  }

  /** @type {(filter: Collection.ChoiceFilter, words: Words) => Collection.DrawnFilter} */
  function choiceFilter({ field, label, options, chosen }, words) {
    const input = make(
      "select",
      { ariaLabel: label },
      new Option(words.Any, ""),
      ...options.map((option) => new Option(option, option)),
    );
    /** @type {Collection.Control["test"]} */
    const test = (value) => {
      const place = options.indexOf(value);
      return (at) => chosen[at].includes(place);
    };
    return { element: make("label", {}, label, input), controls: [{ input, key: `.${field}`, test }] };
  }

  /** @type {(filter: Collection.RangeFilter, words: Words) => Collection.DrawnFilter} */
  function rangeFilter(filter, words) {
    const { field, label, unit } = filter;
    const title = unit ? `${label} (${unit})` : label;
    /** @type {Collection.Control[]} */
    const controls = [
      { end: "from", sign: 1 },
      { end: "to", sign: -1 },
    ].map(({ end, sign }) => ({
      input: make("input", { placeholder: words[end], ariaLabel: `${title} ${words[end]}` }),
      key: `.${field}.${end}`,
      test: (value) => {
        // Either box takes a whole range, such as 2-4. Until it is one or a number, it hides no row.
        const [isWithin, limit] = [rangeIn(value), numberIn(value)];
        if (isWithin) return rowsWithin(filter, isWithin);
        if (Number.isNaN(limit)) return Object.assign(() => true, { note: `${label} “${value}”? ` });
        return rowsWithin(filter, (amount) => sign * amount >= sign * limit);
      },
    }));
    const element = make("div", { role: "group" }, make("span", {}, title), ...controls.map((c) => c.input));
    return { element, controls };
  }

  /**
   * `sort` is a field's name, with a minus before it for the reverse. Blanks come last either way.
   * @type {(order: number[], columns: Collection.Column[], sort: string) => number[]}
   */
  function sorted(order, columns, sort) {
    const column = columns.find(({ field }) => field === sort.replace(/^-/, ""));
    if (!column) return order;
    const sign = sort.startsWith("-") ? -1 : 1;
    /** @type {(at: number) => number} */
    const rank = (at) => (column.ranks[at] === null ? column.ranks.length : sign * column.ranks[at]);
    return order.sort((a, b) => rank(a) - rank(b));
  }

  /** @type {(text: string, onclick: () => void) => HTMLButtonElement} */
  const button = (text, onclick) => make("button", { type: "button", onclick }, text);

  class List {
    /**
     * @param {HTMLElement} figure
     * @param {Collection.Data} data
     * @param {string} prefix What this list's keys in the address start with.
     */
    constructor(figure, data, prefix) {
      this.data = data;
      this.prefix = prefix;
      this.sort = "";
      this.table = required(figure.querySelector("table"));
      this.headings = [...required(this.table.tHead).rows[0].cells];
      this.rows = [...this.table.tBodies[0].rows];
      this.first = this.rows.length > LONGEST_WHOLE ? FIRST_ROWS : Infinity;
      this.shown = this.first;

      const { words } = data;
      const filters = data.filters.map((f) => ("options" in f ? choiceFilter(f, words) : rangeFilter(f, words)));
      this.search = wordsControl(this.rows, data);
      this.controls = [this.search, ...filters.flatMap((filter) => filter.controls)];
      this.panel = make("div", { className: "db-filters" }, ...filters.map((filter) => filter.element));
      this.toggle = button(words.Filters, () => this.unfold(this.panel.hidden));
      this.toggle.hidden = filters.length <= FEW_FILTERS;
      this.clear = button(words.Clear, () => this.clearControls());
      this.count = make("output");
      this.more = button(words["Show more"], () => this.show(this.shown + MORE_ROWS));

      this.addControls(figure);
      this.addSorting();
      this.readAddress();
      this.printWhole();
    }

    printWhole() {
      /** @type {number | null} */
      let onScreen = null;
      const showAll = () => {
        onScreen ??= this.shown;
        this.show(Infinity);
      };
      // Capturing puts this before print.js, which measures the rows.
      addEventListener("beforeprint", showAll, { capture: true });
      addEventListener("afterprint", () => {
        this.show(onScreen ?? this.shown);
        onScreen = null;
      });
    }

    clearControls() {
      for (const { input } of this.controls) input.value = "";
      this.search.input.focus();
      this.changed();
    }

    /** @param {HTMLElement} figure */
    addControls(figure) {
      figure.prepend(
        make(
          "div",
          { className: "db-search", oninput: () => this.changed() },
          this.search.input,
          this.toggle,
          this.panel,
          this.count,
          this.clear,
        ),
      );
      required(figure.querySelector(".db-scroll")).after(this.more);
    }

    addSorting() {
      this.headings.forEach((heading, at) => {
        const { field } = this.data.columns[at];
        heading.scope = "col";
        heading.append(make("button", { type: "button" }, ...heading.childNodes));
        heading.onclick = () => {
          this.sort = this.sort === field ? `-${field}` : field;
          this.changed();
        };
      });
    }

    /** @param {boolean} isOpen */
    unfold(isOpen) {
      this.panel.hidden = !isOpen;
      this.toggle.ariaExpanded = String(isOpen);
    }

    readAddress() {
      const query = new URLSearchParams(location.search);
      for (const { input, key } of this.controls) {
        const value = query.get(this.prefix + key) ?? "";
        if (input instanceof HTMLSelectElement) {
          const option = [...input.options].find((each) => folded(each.value) === folded(value));
          input.value = option?.value ?? "";
        } else {
          input.value = value;
        }
      }
      this.sort = query.get(`${this.prefix}-sort`) ?? "";
      const hasRoom = this.toggle.hidden || matchMedia("(min-width: 45em)").matches;
      this.unfold(hasRoom || this.controls.slice(1).some(({ input }) => input.value));
      this.show(this.first);
    }

    /** Each of this list's keys in the address, with its value. */
    state() {
      const values = [["-sort", this.sort], ...this.controls.map(({ key, input }) => [key, input.value])];
      return values.map(([key, value]) => [this.prefix + key, value]);
    }

    /** An entry's page is told the sort and the filters, for its link back. */
    passOnState() {
      const query = String(new URLSearchParams(this.state().filter(([, value]) => value)));
      for (const link of this.table.querySelectorAll("td:first-child > a")) Object.assign(link, { search: query });
    }

    changed() {
      this.show(this.first);
      const address = new URL(location.href);
      for (const [key] of this.state()) address.searchParams.delete(key);
      for (const [key, value] of this.state()) if (value) address.searchParams.set(key, value);
      history.replaceState(history.state, "", address);
    }

    /** @param {number} most */
    show(most) {
      const { columns, words } = this.data;
      const tests = this.controls.filter(({ input }) => input.value.trim()).map((c) => c.test(c.input.value));
      const found = [...this.rows.keys()].filter((at) => tests.every((test) => test(at)));
      this.shown = most;
      const order = sorted(found, columns, this.sort).slice(0, most);
      this.table.tBodies[0].replaceChildren(...order.map((at) => this.rows[at]));
      this.headings.forEach((heading, at) => {
        const { field } = columns[at];
        heading.ariaSort = { [field]: "ascending", [`-${field}`]: "descending" }[this.sort] ?? null;
      });
      const count = found.length ? `${found.length} ${words.of} ${this.rows.length}` : words["Nothing matches"];
      this.count.value = tests.map((test) => test.note ?? "").join("") + count;
      if (this.data.linksBack) this.passOnState();
      this.more.hidden = found.length <= most;
      this.clear.hidden = !tests.length;
    }
  }

  // On an entry's page, the link back and the links to other entries hand on what the list said.
  forEvery("a[rel=up]", (back) => {
    const query = new URLSearchParams(location.search);
    query.delete("h"); // the words that search highlights
    const list = /** @type {HTMLAnchorElement} */ (back).href.replace(/(\.html|\/)$/, "");
    for (const link of required(back.closest("article")).querySelectorAll("a")) {
      const isOnTheWay = link === back || (link.href.startsWith(`${list}/`) && !link.search && !link.hash);
      if (isOnTheWay && String(query)) link.search = String(query);
    }
  });

  forEvery("[data-collection]", (figure) => {
    /** @type {Collection.Data} */
    const data = JSON.parse(required(figure.dataset.collection));
    // Two lists of one collection each keep their own state.
    const place = [...document.querySelectorAll(`[data-name="${data.name}"]`)].indexOf(figure);
    new List(figure, data, place ? `${data.name}-${place + 1}` : data.name);
  });
})();
