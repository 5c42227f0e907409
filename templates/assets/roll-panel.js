// A Roll button with its result, and a short history. With several fields, each can be rolled again.
(() => {
  "use strict";

  const { make, required, copy, Roll, randomFrom, view } = dicebook;
  const NAMES = "h1, h2, h3, h4, h5, h6, figcaption, .db-calculator-title";
  const HISTORY = 4;
  const EXAMPLE_SEED = 123_456_789;
  const COPIED_FOR = 2000; // milliseconds
  const LONG = 60; // characters, past which a result goes under its name on a phone

  /** @type {(element: Element) => string} */
  const textOf = (element) =>
    (element.querySelector("p, li") ? element.textContent.replace(/\n+/g, "\n") : element.textContent).trim();

  class RollPanel {
    /** @type {Rolling.Roll | undefined} */
    current;
    summary = ""; // the current roll, as the history will list it
    text = ""; // and as it is copied
    askedThen = ""; // what was picked when it was rolled
    /** @type {Rolling.Panel["changed"]} */
    changed;

    /**
     * @param {Plan} plan
     * @param {Rolling.Source} source
     */
    constructor(plan, source) {
      this.plan = plan;
      this.source = source;
      this.output = make("output");
      this.count = 0;
      /** @type {Translate} */
      this.word = (english) => plan.words?.[english] ?? english;
      this.history = make("ol", { className: "db-history", reversed: true });
      this.picker = this.makePicker();
      this.copier = this.copyButton("Copy result", () => this.text);
      const ariaLabel = plan.choices?.name || this.word("Modifier");
      const label = this.picker && make("label", {}, ariaLabel, Object.assign(this.picker, { ariaLabel }));
      this.controls = [this.button("Roll", () => this.roll(), { className: "db-roll" }), label ?? "", this.copier];
    }

    /** @type {(label: string, onclick: () => void, properties: Properties<HTMLButtonElement>) => HTMLButtonElement} */
    button(label, onclick, properties) {
      return make("button", { type: "button", onclick, ...properties }, this.word(label));
    }

    /**
     * The styles hide it until there is a roll to copy.
     * @type {Rolling.Panel["copyButton"]}
     */
    copyButton(label, text) {
      const copied = async () => {
        await copy(text());
        button.textContent = this.word("Copied");
        setTimeout(() => button.replaceChildren(this.word(label)), COPIED_FOR);
      };
      const button = this.button(label, copied, { className: "db-copy" });
      return button;
    }

    makePicker() {
      const { choices, modifier } = this.plan;
      if (modifier) return make("input", { type: "number", step: 1, value: 0 });
      if (!choices) return null;
      const options = choices.labels.map((label, at) => new Option(label, String(at), false, at === choices.first));
      return make("select", {}, ...options);
    }

    get choice() {
      return Math.trunc(Number(this.picker?.value ?? 0));
    }

    // The caption of what it rolls, or else the heading that it stands under.
    get name() {
      /** @type {Element | null} */
      let above = this.output;
      while (above && !above.matches(NAMES)) above = above.previousElementSibling ?? above.parentElement;
      return above?.textContent.replace("¶", "").trim() ?? "";
    }

    /** @returns {(HTMLInputElement | HTMLSelectElement)[]} The controls whose picks a roll depends on. */
    get pickers() {
      return this.picker ? [this.picker] : [];
    }

    get asked() {
      /** @type {(control: HTMLInputElement | HTMLSelectElement) => string} */
      const inWords = (control) => {
        const picked = "options" in control ? control.selectedOptions[0].text : control.value;
        return `${control.ariaLabel ?? control.labels?.[0].textContent}: ${picked}`;
      };
      return this.pickers.map(inWords).join(", ");
    }

    roll() {
      this.attempt(() => {
        const roll = new Roll(this.plan, this.choice);
        this.show(roll);
        this.changed?.(roll);
      });
    }

    /** @type {Rolling.Panel["show"]} */
    show(roll) {
      if (this.summary) {
        this.history.prepend(make("li", { value: this.count }, this.summary));
        this.history.children[HISTORY]?.remove();
      }
      this.count += 1;
      this.current = roll;
      this.askedThen = this.asked;
      this.draw();
    }

    // Before any roll there is nothing, or an example, which is the same each time.
    reset() {
      this.count = 0;
      this.output.replaceChildren();
      this.history.replaceChildren();
      this.source.rolled?.([], this.choice);
      let seed = EXAMPLE_SEED;
      const random = randomFrom(() => {
        seed = (seed * 48_271) % 2_147_483_647; // Park and Miller's generator
        return seed / 2_147_483_647;
      });
      if (this.plan.needs_example) {
        this.attempt(() => {
          this.current = new Roll(this.plan, 0, random);
          this.draw([]);
        });
      }
      this.summary = "";
    }

    /** @param {number} at */
    reroll(at) {
      this.attempt(() => {
        const roll = required(this.current);
        this.count ||= 1; // an example becomes the reader's own
        this.draw(roll.reroll(at));
        this.changed?.(roll);
        const field = this.output.querySelectorAll(".db-field")[at];
        required(field.querySelector(".db-reroll")).focus({ preventScroll: true });
      });
    }

    /**
     * A roll may be too long for a browser, as when tables lead to each other many times over.
     * @param {() => void} action
     */
    attempt(action) {
      try {
        action();
      } catch (thrown) {
        const error = /** @type {Error} */ (thrown);
        if (!(error instanceof RangeError || error.name === "InternalError")) throw error;
        this.output.value = this.word(error.message);
        this.summary = "";
      }
    }

    /**
     * `fresh` are the positions of the fields that have changed, if not all have.
     * @param {number[]} [fresh]
     */
    draw(fresh) {
      const { fields, choice } = required(this.current);
      const results = fields.map((field, at) => this.source.resultOf(field, at));
      const isCard = fields.length > 1 || Boolean(fields[0].name || fields[0].part);
      const workings = fields.map((field) => view.workingOf(field.lines, this.word, !isCard));
      const parts = fields.map((field, at) => {
        const [result, working] = [results[at], workings[at]];
        const part = isCard ? this.field(field, at, result, working) : make("span", {}, working, " ", result);
        part.classList.toggle("db-fresh", !fresh || fresh.includes(at));
        return part;
      });
      const asked = this.askedThen;
      const number = make("span", { className: "db-count" }, this.count ? `#${this.count} ` : this.word("Example"));
      const className = `db-rolled${this.count ? "" : " db-example"}`;
      const label = asked && make("small", { className: "db-asked" }, `${asked} `);
      this.output.replaceChildren(make("span", { className }, number, label, ...parts));

      const outcomes = results.map(textOf);
      const said = fields.map(({ name, lines }, at) => {
        const dice = view.textOfWorking(workings[at]);
        const last = lines.at(-1);
        if (!isCard) return dice + (dice && (last?.rolled.figure && !last.band ? ": " : " → ")) + outcomes[at];
        return (name ? `${name}: ` : "") + outcomes[at] + (dice && ` [${dice}]`);
      });
      this.text = [this.name + (asked && ` (${asked})`), ...said].join("\n").trim();
      // A table's total goes before its result.
      const [first] = isCard || fields[0].rolled.row === undefined ? [] : fields[0].lines;
      const total = first ? `${view.asText(first.rolled.value)}: ` : "";
      this.summary = total + outcomes.join(" · ") + (asked && ` (${asked})`);
      this.source.rolled?.(fields, choice);
    }

    /** @type {(field: Rolling.Field, at: number, result: HTMLElement, working: HTMLElement) => HTMLElement} */
    field({ name = "", part, draws, reads }, at, result, working) {
      const ariaLabel = `${this.word("Reroll")} ${name || textOf(result)}`;
      const again = this.button("↻", () => this.reroll(at), { className: "db-reroll", ariaLabel, title: ariaLabel });
      const isLong = name && result.textContent.length > LONG;
      return make(
        "span",
        { className: `db-field db-${part ?? "stat"}${isLong ? " db-long" : ""}` },
        make("b", { className: "db-name" }, name && `${name} `),
        make("span", { className: "db-value" }, result, " ", working),
        draws.length || reads ? again : "",
      );
    }
  }

  dicebook.RollPanel = RollPanel;
})();
