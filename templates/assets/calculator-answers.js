// Finding a calculator's answers, which render/calculator.py wrote. A part of them is either in the
// page, or in a script of its own that is loaded when it is first needed.
(() => {
  "use strict";

  const { make } = dicebook;
  const folder = new URL("answers/", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const files = new Map(); // the items of each file that has been loaded
  const loading = new Map();

  const decoded = (base64) => JSON.parse(atob(base64));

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

  // One result's answers, or the plans of a roll. `picks` hold each input's position.
  class Series {
    constructor({ inputs, firstPart, partLength }, sizes, parts) {
      this.inputs = inputs;
      this.sizes = sizes;
      this.partLength = partLength;
      this.parts = parts.slice(firstPart);
    }

    place(picks) {
      const at = this.inputs.reduce((sum, input) => sum * this.sizes[input] + picks[input], 0);
      return [this.parts[Math.floor(at / this.partLength)], at % this.partLength];
    }

    // Undefined until its part has been fetched.
    itemAt(picks) {
      const [part, at] = this.place(picks);
      part.items ??= part.answers ? decoded(part.answers) : files.get(part.file);
      return part.items?.[at];
    }

    async fetch(picks) {
      if (this.itemAt(picks) !== undefined) return;
      const [{ file }] = this.place(picks);
      if (!loading.has(file)) loading.set(file, load(file));
      await loading.get(file);
    }
  }

  dicebook.answers = { decoded, Series, loaded: (file, items) => files.set(file, items) };
})();
