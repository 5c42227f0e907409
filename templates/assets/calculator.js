// A calculator: a control for each input, and the answers for whatever is picked.
(() => {
  "use strict";

  const { make, required, copy, forEvery, address, answers, answerView, CalculatorRoll, filledIn } = dicebook;
  let controlsMade = 0;

  class Calculator {
    /** @param {HTMLElement} element */
    constructor(element) {
      /** @type {Calculators.Settings} */
      const { name, inputs, subtotals, results, checks, roll, words } = answers.decoded(
        required(element.dataset.calculator),
      );
      const parts = [...element.querySelectorAll(".db-part")].map((part) => ({ ...part.dataset }));
      const sizes = [...inputs.map(({ size }) => size), ...subtotals.map(({ totals }) => totals.length)];
      /** @type {<Item>(place: Calculators.SeriesPlace) => Calculators.Series<Item>} */
      const seriesOf = (place) => new answers.Series(place, sizes, parts);
      this.element = element;
      /** @type {(picks: number[]) => number[]} */
      this.withSubtotals = (picks) => answers.withSubtotals(picks, subtotals, sizes);
      /** @type {Translate} */
      this.word = (english) => words[english] ?? english;
      this.inputs = inputs.map((input) => this.withControl(input, `${name}.${input.name}`));
      /** @type {{ name: string, series: Calculators.Series<Calculators.Answer> }[]} */
      this.results = results.map((result) => ({ name: result.name, series: seriesOf(result) }));
      /** @type {Calculators.Series<Calculators.Figure>[]} */
      this.checks = checks.map((check) => seriesOf(check));
      this.shown = make("div", { className: "db-answers", ariaLive: "polite" });
      this.panel = roll && this.rollPanel(roll, seriesOf(roll), words);
      this.sharer = make("button", { type: "button", onclick: () => this.share() });
    }

    get picks() {
      return this.withSubtotals(this.inputs.map(({ control }) => control.selectedIndex));
    }

    /**
     * Every input goes in the address, so that it means the same if a default is changed.
     * @returns {QueryPick[]}
     */
    get picksInAddress() {
      return this.inputs.map(({ key, control }) => [key, control.value]);
    }

    /**
     * @param {Calculators.Input} input
     * @param {string} key Its name in the address.
     */
    withControl(input, key) {
      const { name, title, first, size } = input;
      const keys = "keys" in input ? input.keys : Array.from({ length: size }, (_, at) => String(input.low + at));
      const labels = input.labels ?? keys;
      controlsMade += 1;
      const id = `db-input-${controlsMade}`;
      const control = make("select", { id, name, onchange: () => this.changed() });
      keys.forEach((value, at) => {
        control.add(new Option(labels[at], value));
      });
      const inAddress = address.read(key);
      const shared = inAddress === null ? -1 : keys.indexOf(inAddress);
      control.selectedIndex = shared < 0 ? first : shared;
      const label = make("label", { htmlFor: id }, title || name);
      return { key, control, isShared: shared >= 0, field: make("div", {}, label, control) };
    }

    /** @type {(roll: Calculators.Roll, series: Calculators.Series<Plan>, words: Words) => Rolling.Panel} */
    rollPanel(roll, series, words) {
      return new CalculatorRoll(roll, words, async () => {
        if (!(await this.fetched([series]))) return null;
        const numbers = roll.slots.map((input) => Number(this.inputs[input].control.value));
        return filledIn(required(series.itemAt(this.picks)), numbers);
      });
    }

    start() {
      const { controls = [], output = "", history = "" } = this.panel ?? {};
      const live = make(
        "div",
        { className: "db-live" },
        make("div", { className: "db-inputs" }, ...this.inputs.map(({ field }) => field)),
        this.shown,
        make("div", { className: "db-tools" }, ...controls, this.sharer, output, history),
      );
      required(this.element.querySelector(".db-printed")).before(live);
      this.update();
      if (this.inputs.some(({ isShared }) => isShared)) address.bringIntoView(this.element);
    }

    changed() {
      address.write(this.picksInAddress);
      this.update();
    }

    async update() {
      this.sharer.textContent = this.word("Copy link");
      const needed = [...this.results.map(({ series }) => series), ...this.checks];
      if (needed.some((series) => series.itemAt(this.picks) === undefined)) {
        this.shown.ariaBusy = "true"; // which hides the last answers meanwhile
        if (!(await this.fetched(needed))) return;
      }
      const views = this.results.map(({ name, series }) => answerView(name, required(series.itemAt(this.picks))));
      const complaints = this.checks.map((series) => required(series.itemAt(this.picks))[0]).filter(Boolean);
      const warnings = complaints.map((text) => make("p", { className: "db-complaint" }, text));
      this.shown.replaceChildren(...views, ...warnings);
      this.shown.ariaBusy = "false";
      this.element.classList.add("db-answered");
    }

    /**
     * Whether these now have their items at hand. They may not, if the reader has picked again.
     * @param {Calculators.Series<unknown>[]} needed
     */
    async fetched(needed) {
      const picks = this.picks;
      const outcomes = await Promise.allSettled(needed.map((series) => series.fetch(picks)));
      if (String(picks) !== String(this.picks)) return false;
      if (outcomes.every(({ status }) => status === "fulfilled")) return true;
      this.shown.replaceChildren(make("p", {}, this.word("The answers could not be loaded.")));
      this.shown.ariaBusy = "false";
      this.element.classList.remove("db-answered");
      return false;
    }

    async share() {
      const url = address.withPicks(this.picksInAddress);
      url.hash = "";
      await copy(url.href);
      this.sharer.textContent = this.word("Copied");
    }
  }

  forEvery(".db-calculator", (element) => new Calculator(element).start());
})();
