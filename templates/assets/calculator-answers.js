// Finding a calculator's answers, which render/scripts/calculator.py wrote. A part of them is either in the
// page, or in a script of its own that is loaded when it is first needed.
(() => {
  "use strict";

  const { make, required } = dicebook;
  const folder = new URL("answers/", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  /** @type {Map<string, unknown[]>} */
  const files = new Map(); // the items of each file that has been loaded
  /** @type {Map<string, Promise<null>>} */
  const loading = new Map();

  /** @type {Dicebook["answers"]["decoded"]} */
  const decoded = (base64) => JSON.parse(atob(base64));

  /** @type {(file: string) => Promise<null>} */
  const load = (file) =>
    new Promise((resolve, reject) => {
      const script = make("script", { src: new URL(`${file}.js`, folder).href });
      script.onload = script.onerror = () => {
        script.remove();
        loading.delete(file); // so that a failure is tried again
        if (files.has(file)) resolve(null);
        else reject(new Error(`${script.src} was not loaded`));
      };
      document.head.append(script);
    });

  /**
   * Where some picks come among the combinations of the inputs that something reads.
   * @type {(inputs: number[], sizes: number[], picks: number[]) => number}
   */
  const position = (inputs, sizes, picks) => inputs.reduce((sum, input) => sum * sizes[input] + picks[input], 0);

  /** @type {Record<Calculators.Subtotal["fold"], (a: number, b: number) => number>} */
  const FOLDS = { sum: (a, b) => a + b, max: (a, b) => Math.max(a, b), min: (a, b) => Math.min(a, b) };

  /**
   * A subtotal counts as one more input. Each may read those before it.
   * @type {Dicebook["answers"]["withSubtotals"]}
   */
  const withSubtotals = (picks, subtotals, sizes) => {
    const all = [...picks];
    for (const { fold, terms, totals } of subtotals) {
      const picked = terms.map(({ inputs, numbers }) => numbers[position(inputs, sizes, all)]);
      all.push(totals.indexOf(picked.reduce(FOLDS[fold])));
    }
    return all;
  };

  /**
   * One result's answers, or the plans of a roll. `picks` hold each input's position.
   * @template Item
   */
  class Series {
    /**
     * @param {Calculators.SeriesPlace} place
     * @param {number[]} sizes How many choices each input has.
     * @param {Calculators.Part[]} parts
     */
    constructor({ inputs, firstPart, partLength }, sizes, parts) {
      this.inputs = inputs;
      this.sizes = sizes;
      this.partLength = partLength;
      this.parts = parts.slice(firstPart);
    }

    /** @type {(picks: number[]) => [part: Calculators.Part, at: number]} */
    place(picks) {
      const at = position(this.inputs, this.sizes, picks);
      return [this.parts[Math.floor(at / this.partLength)], at % this.partLength];
    }

    /**
     * Undefined until its part has been fetched.
     * @param {number[]} picks
     */
    itemAt(picks) {
      const [part, at] = this.place(picks);
      part.items ??= part.answers ? decoded(part.answers) : files.get(required(part.file));
      return /** @type {Item | undefined} */ (part.items?.[at]);
    }

    /** @param {number[]} picks */
    async fetch(picks) {
      if (this.itemAt(picks) !== undefined) return;
      const [part] = this.place(picks);
      const file = required(part.file);
      if (!loading.has(file)) loading.set(file, load(file));
      await loading.get(file);
    }
  }

  dicebook.answers = { decoded, Series, withSubtotals, loaded: (file, items) => files.set(file, items) };
})();
