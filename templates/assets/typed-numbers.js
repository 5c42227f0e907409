// A number, or a range of numbers, as a reader types it.
(() => {
  "use strict";

  const NUMBER = /^(?:(\d+) (?=\d+\/))?([-+]?[\d.]+(?:e[-+]?\d+)?)(?:\/(\d+))?$/;
  const GROUPING = /(?<=^[-+]?[1-9][\d,.' ]*)[,.' ](?=\d{3}\b)/g;

  /**
   * 1,800 and 0,5 and 1 1/4 and ½ are all numbers. Anything else is NaN.
   * @type {Dicebook["numberIn"]}
   */
  function numberIn(text, thousands = ",") {
    const digits = text
      .replace(/[¼-¾⅐-⅞]/, " $&")
      .normalize("NFKC")
      .replace(/ *[⁄/] */, "/")
      .replace("−", "-")
      .replace("%", "")
      .trim()
      .replace(GROUPING, (mark) => (mark === thousands || mark === " " ? "" : mark))
      .replace(",", ".");
    const [, whole = 0, top, bottom = 1] = digits.match(NUMBER) ?? [];
    return Number(whole) + Number(top) / Number(bottom);
  }

  /**
   * Each way to write a range, with its test of an amount against the ends that were typed.
   * @type {[RegExp, (amount: number, ...ends: number[]) => boolean][]}
   */
  const RANGES = [
    [/^(?:>=|≥)(.+)$/, (amount, low) => amount >= low],
    [/^(?:<=|≤)(.+)$/, (amount, high) => amount <= high],
    [/^>(.+)$/, (amount, low) => amount > low],
    [/^<(.+)$/, (amount, high) => amount < high],
    [/^(.+)(?:\+|\.\.)$/, (amount, low) => amount >= low],
    [/^(.+)[-–—−]$/, (amount, high) => amount <= high],
    [/^(.+?)(?:[-–—−]|\.\.|to)(.+)$/, (amount, a, b) => Math.min(a, b) <= amount && amount <= Math.max(a, b)],
  ];

  /**
   * A test for 3+, 3−, >3, <=3, 2-4, 2..4 or 2 to 4; or nothing, for any other text.
   * @type {Dicebook["rangeIn"]}
   */
  function rangeIn(text) {
    for (const [pattern, isWithin] of RANGES) {
      const [found, ...typed] = text.trim().match(pattern) ?? [];
      const ends = typed.map((end) => numberIn(end));
      if (found && ends.every(Number.isFinite)) return (amount) => isWithin(amount, ...ends);
    }
    return undefined;
  }

  Object.assign(dicebook, { numberIn, rangeIn });
})();
