// What search knows of a language: the stem that a word's forms share, and the words that say little.
(() => {
  "use strict";

  const { unaccented } = dicebook.search;

  // The last few are how questions end. Will, Might and the like are missing on purpose: in a game they are names.
  const STOP_WORDS = new Set(
    `a about am an and are as at be by can could did do does for from had has have how i if in into is it its
    many me much my of on or should so than that the their them then there these they this to was we were what
    when where which who why with would you your happen happens mean means work works`.split(/\s+/),
  );
  const IRREGULAR = new Map(
    `men:man women:woman children:child feet:foot teeth:tooth mice:mouse geese:goose oxen:ox staves:staff
    dice:die fungi:fungus larvae:larva gray:grey used:use using:use best:highest worst:lowest`
      .split(/\s+/)
      .map((pair) => /** @type {[string, string]} */ (pair.split(":"))),
  );
  /**
   * Each is tried in turn. Porter's stemmer goes further, and would take "general" for "generator".
   * @type {[RegExp, string][]}
   */
  const ENDINGS = [
    [/(el|ol|al|ar|ie|oa|oo|ea)ves$/, "$1f"], // elves, wolves, dwarves
    [/(kni|wi|li)ves$/, "$1fe"],
    [/(..)ie[sd]$/, "$1y"],
    [/(ss|us)es$|(..[^su])s$/, "$1$2"],
    [/(...)men$/, "$1man"],
    [/^(.*[aeiouy].*[^e]|.+[aeiouy]|[aeiou][^e])ing$|^(.*[aeiouy].*[^e])ed$/, "$1$2"],
    // British and American spellings
    [/(...)our$/, "$1or"],
    [/ence$/, "ense"],
    [/(...[iy])s(e|ation)?$/, "$1z$2"],
    [/(..[tb])re$/, "$1er"],
    // What an ending adds or takes away: hitting, moving, zombies
    [/(..)([bdglmnprt])\2$/, "$1$2"],
    [/(..)ie$/, "$1y"],
    [/(...)e$/, "$1"],
  ];

  /** @type {(word: string) => string} */
  const englishStem = (word) =>
    ENDINGS.reduce((stem, [ending, put]) => stem.replace(ending, put), IRREGULAR.get(word) ?? word);

  /**
   * An ending can be read in two ways: leaves are of a leaf, or what someone does who leaves.
   * @type {(word: string) => string[]}
   */
  const englishStems = (word) =>
    [...new Set([word, word.replace(/(..)s$/, "$1"), word.replace(/(x|s)es$/, "$1")])].map(englishStem);

  // The theme ships a Snowball stemmer and stop words for each of these, as plug-ins for Lunr.
  const SNOWBALL = "ar da de du el es fi fr hu it nl no pt ro ru sv tr".split(" ");

  /** @type {(codes: string[], loadFromTheme: Search.LoadFromTheme) => Promise<Search.LunrPlugIn[]>} */
  async function snowballs(codes, loadFromTheme) {
    // As much of Lunr as a plug-in touches while it loads.
    const lunr = {
      Pipeline: { registerFunction() {} },
      /** @param {string[]} words */
      generateStopWordFilter: (words) => new Set(words),
    };
    /** @type {unknown} */
    const before = Reflect.get(window, "lunr");
    Object.assign(window, { lunr });
    await Promise.allSettled(["stemmer.support", ...codes].map(loadFromTheme));
    Object.assign(window, { lunr: before });
    /** @type {(Partial<Search.LunrPlugIn> | undefined)[]} */
    const plugIns = codes.map((code) => Reflect.get(lunr, code));
    return /** @type {Search.LunrPlugIn[]} */ (plugIns.filter((plugIn) => plugIn?.stemmer));
  }

  /** @type {(plugIn: Search.LunrPlugIn, word: string) => string} */
  function snowballStem({ stemmer }, word) {
    return stemmer({ update: (change) => change(word) });
  }

  /**
   * A word has a stem in each of the site's languages. English is always one: rules borrow from it.
   * @type {Search["languageOf"]}
   */
  async function languageOf(codes, loadFromTheme) {
    const wanted = codes.filter((code) => SNOWBALL.includes(code));
    const others = wanted.length ? await snowballs(wanted, loadFromTheme) : [];
    /** @param {string} word */
    const stemsOf = (word) => [...englishStems(unaccented(word)), ...others.map((other) => snowballStem(other, word))];
    return {
      stemsOf: (word) => (/\d/.test(word) ? [word] : stemsOf(word).map(unaccented)),
      isStopWord: (word) => STOP_WORDS.has(word) || others.some((other) => other.stopWordFilter?.has?.(word)),
    };
  }

  Object.assign(dicebook.search, { languageOf });
})();
