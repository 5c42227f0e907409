// Search's tokenizer: a text as words, each in the one spelling under which it is looked up.
(() => {
  "use strict";

  const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
  // A letter, mark or digit of any other script: all that is not punctuation, a symbol or a space.
  const LETTER = String.raw`[^\p{P}\p{S}\p{Z}\p{C}${UNSPACED}]`;
  const WORD = new RegExp(
    [
      `([${UNSPACED}]+)`,
      String.raw`\d+[-–—−]\d+(?![\p{L}\d]|[.,]\d)`, // a range, such as 7–9
      String.raw`${LETTER}+(?:(?:[.,×]\d|['’]s(?!${LETTER}))${LETTER}*)*`, // 7.76, 4×2 and ogre's are one each
    ].join("|"),
    "gu",
  );
  const DICE = /^(\d*)(d(?:\d+|f$)|(?<=\d)[wktnк]\d+)/; // 2W6 is 2d6 in German, and so on
  /** @type {Record<string, string>} */
  const LIGATURES = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", ё: "е" };

  /**
   * Lower case, with one kind of each dash, sign and space.
   * @type {Search["plain"]}
   */
  const plain = (text) =>
    text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[‐-―−]/g, "-")
      .replace(/×/g, "x")
      .replace(/’/g, "'")
      .replace(/\s+/g, " ");

  /**
   * Without the accents that a reader may not type. In other scripts a mark makes another letter.
   * @type {Search["unaccented"]}
   */
  const unaccented = (word) =>
    word
      .normalize("NFD")
      .replace(/([\p{sc=Latin}\p{sc=Greek}])\p{M}+/gu, "$1")
      .normalize("NFC")
      .replace(/[ßæœøłё]/g, (letter) => LIGATURES[letter]);

  /**
   * 1d6 is d6, 1,000 is 1000, and ogre's is ogre.
   * @type {Search["spelling"]}
   */
  const spelling = (typed) =>
    plain(typed)
      .replace(/^1(?=d\d)|'s$/g, "")
      .replace(/,(?=\d{3}(?!\d))/g, "");

  /**
   * Call `found(word, at)` for each word. A script with no spaces is cut into overlapping pairs.
   * @type {Search["eachWord"]}
   */
  function eachWord(text, found) {
    for (const { 0: word, 1: unspaced, index } of text.matchAll(WORD)) {
      if (!unspaced) found(word, index);
      else for (let at = 0; at < word.length; at++) found(word.slice(at, at + 2), index + at);
    }
  }

  /**
   * The smaller words inside one: 4d6 and d6 in 4d6kh3, 10 and ft in 10ft, 7 and 9 in 7-9.
   * @type {Search["partsOf"]}
   */
  function partsOf(word) {
    const dice = word.match(DICE);
    if (dice) return [dice[0], dice[2]];
    if (!/\d/.test(word)) return [];
    return word.match(/\d+(?:\.\d+)?|\p{L}{2,}/gu) ?? [];
  }

  /** @type {Search["isNumber"]} */
  const isNumber = (word) => /^\d+(?:\.\d+)?$/.test(word);

  const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
  /** @type {Search["isUnspaced"]} */
  const isUnspaced = (word) => IS_UNSPACED.test(word);

  /**
   * The Damerau–Levenshtein distance, in which a swap is one slip; or Infinity, past `most`.
   * @type {Search["slipsBetween"]}
   */
  function slipsBetween(a, b, most) {
    if (Math.abs(a.length - b.length) > most) return Infinity;
    /** @type {number[]} */
    let older = [];
    let old = Array.from({ length: b.length + 1 }, (_, at) => at);
    for (let i = 1; i <= a.length; i++) {
      const row = [i];
      for (let j = 1; j <= b.length; j++) {
        row[j] = Math.min(old[j] + 1, row[j - 1] + 1, old[j - 1] + Number(a[i - 1] !== b[j - 1]));
        const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
        if (isSwap) row[j] = Math.min(row[j], older[j - 2] + 1);
      }
      if (Math.min(...row) > most) return Infinity;
      [older, old] = [old, row];
    }
    return old[b.length] > most ? Infinity : old[b.length];
  }

  // The other search-*.js scripts add the rest.
  globalThis.dicebook ??= /** @type {Dicebook} */ ({});
  dicebook.search = /** @type {Search} */ ({
    plain,
    unaccented,
    spelling,
    eachWord,
    partsOf,
    isNumber,
    isUnspaced,
    slipsBetween,
  });
})();
