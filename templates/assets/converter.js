// A scale's converter, between points and amounts. render/scripts/converter.py describes the scale.
(() => {
  "use strict";

  const { make, required, forEvery, numberIn } = dicebook;
  // A margin that keeps a floating-point hair from costing a whole point.
  const HAIR = 1e-12;
  const [SMALLEST, LARGEST] = [1e-300, 1e300];
  const PLAINEST = [1e-6, 1e15]; // beyond these, nobody can count the zeros

  const AMOUNT = /^(.*?)\s*((?!e[-+]?\d)[\p{L}"].*|'|)$/u; // a number, and then any words

  /** @type {(a: number, b: number) => boolean} */
  const isClose = (a, b) => Math.abs(a - b) <= HAIR * b;

  /**
   * As a book prints an amount: in three figures, or in whole units.
   * @type {(count: number) => number}
   */
  const rounded = (count) => (count >= 100 && count < 1e6 ? Math.round(count) : Number(count.toPrecision(3)));

  class Scale {
    /** @param {ConverterData} data */
    constructor({ base, factor, steps, zeroAt }) {
      this.zeroAt = zeroAt ?? -Infinity;
      this.base = base;
      this.factor = factor;
      this.steps = new Map(steps.map(([points, text, size]) => [points, { text, size }]));
    }

    /** @param {number} points */
    sizeAt(points) {
      return points <= this.zeroAt ? 0 : this.base * this.factor ** points;
    }

    /**
     * The fewest points that cover an amount. One that is a step's own, as printed, is that step.
     * @type {(count: number, unitSize: number) => number}
     */
    pointsFor(count, unitSize) {
      if (count === 0) return this.zeroAt;
      const size = count * unitSize;
      const exact = Math.log((size * (1 - HAIR)) / this.base) / Math.log(this.factor);
      const covering = Math.max(Math.ceil(exact) + 0, this.zeroAt + 1); // never -0
      /** @param {number} points */
      const isPrinted = (points) => {
        const step = this.steps.get(points);
        return (step && isClose(size, step.size)) || isClose(count, rounded(this.sizeAt(points) / unitSize));
      };
      return !isPrinted(covering) && isPrinted(covering - 1) ? covering - 1 : covering;
    }
  }

  /**
   * "3", "3 tons" or "1.5 million lbs". The count is NaN if any word is unknown.
   * @type {(text: string, data: ConverterData) => {count: number, number: string, unit?: ConverterUnit}}
   */
  function amountIn(text, { units, largeNumbers, marks }) {
    const [, digits, words] = required(text.trim().toLowerCase().match(AMOUNT));
    const large = Object.keys(largeNumbers).find((each) => words.startsWith(each)) ?? "";
    const name = words.slice(large.length).replace(/\./g, "").trim();
    const unit = units.find(({ names }) => names.includes(name) || names.includes(name.replace(/(..)s$/, "$1")));
    const count = name && !unit ? NaN : numberIn(digits, marks[","]) * (largeNumbers[large] ?? 1);
    return { count, number: `${digits} ${large}`.trim(), unit };
  }

  /** @param {HTMLElement} block */
  function addConverter(block) {
    /** @type {ConverterData} */
    const data = JSON.parse(required(block.dataset.db));
    const { units, unit, heading, words, marks } = data;
    const scale = new Scale(data);
    /** @type {Translate} */
    const word = (english) => words[english] ?? english;
    const points = make("input", { type: "number", step: 1 });
    const amount = make("input", { className: "db-amount", autocapitalize: "none" });
    const choice = make("select", {}, ...units.map(({ many }) => new Option(word(many), many)));
    const output = make("output");
    /** @param {number} step */
    const pointsText = (step) => `${step} ${data.pointsName}`.trim();
    const picked = () => units[choice.selectedIndex];

    /** @param {number} count */
    const numberText = (count) => {
      const isPlain = !count || (PLAINEST[0] <= count && count < PLAINEST[1]);
      const text = isPlain ? count.toLocaleString("en", { maximumFractionDigits: 8 }) : count.toExponential();
      return text.replace(/[,.]/g, (mark) => marks[mark]);
    };

    /**
     * The amount in the unit that is picked, and also as the book prints it if that differs.
     * @param {number} step
     */
    const describe = (step) => {
      const size = scale.sizeAt(step);
      if (step > scale.zeroAt && !(SMALLEST < size && size < LARGEST)) return word("That is off the scale.");
      const { size: unitSize, one, many } = picked();
      const count = rounded(size / unitSize);
      const own = `${numberText(count)} ${word(count === 1 ? one : many)}`.trim();
      const printed = scale.steps.get(step)?.text ?? own;
      const isSame = printed === own || !unit;
      const amountText = isSame ? printed : `${own} (${printed})`;
      return `${pointsText(step)} = ${amountText}`;
    };

    const fromPoints = () => {
      const step = points.valueAsNumber;
      const count = rounded(scale.sizeAt(step) / picked().size);
      const isShown = Number.isInteger(step) && (count > 0 || step <= scale.zeroAt) && count < Infinity;
      amount.value = isShown ? String(count).replace(".", marks["."]) : "";
      if (points.value === "") return "";
      return Number.isInteger(step) ? describe(step) : word("Type a whole number.");
    };

    const fromAmount = () => {
      const { count, unit: typed } = amountIn(amount.value, data);
      if (typed) choice.value = typed.many;
      const step = scale.pointsFor(count, picked().size);
      points.value = Number.isFinite(step) ? String(step) : "";
      if (!amount.value.trim()) return "";
      if (Number.isNaN(count) && unit) return word("Type a number, or a number and a unit from the list.");
      return count > 0 || points.value ? describe(step) : word("Type an amount above 0.");
    };

    // A new unit keeps whatever the reader typed last, and works out the other box again.
    let convert = fromPoints;
    /** @param {() => string} direction */
    const answer = (direction) => {
      convert = direction;
      const ends = [data.steps[0], required(data.steps.at(-1))].map(([step, text]) => `${pointsText(step)} = ${text}`);
      output.value = convert() || ends.join(" … ");
    };
    points.oninput = () => answer(fromPoints);
    amount.oninput = () => answer(fromAmount);
    choice.onchange = () => {
      const typed = amountIn(amount.value, data);
      if (typed.unit && typed.unit !== picked()) amount.value = typed.number;
      answer(convert);
    };
    choice.value = unit;
    answer(fromPoints);

    block.prepend(
      make(
        "fieldset",
        {},
        data.title ? make("legend", {}, data.title) : "",
        make("label", {}, heading, points),
        make("label", {}, word("Amount"), amount),
        unit && make("label", {}, word("Unit"), choice),
        output,
      ),
    );
  }

  forEvery(".db-converter", addConverter);
})();
