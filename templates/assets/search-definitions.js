// Which sections define what a reader asks for, as against those that only mention it.
// A section defines its names: its title, and whatever leads a row, an item or a paragraph.
(() => {
  "use strict";

  const { eachWord, plain, passagesOf, entryOf, FIT } = dicebook.search;
  /**
   * What each kind of name is worth, where the best of mentions is worth 1.
   * A title has most of its worth already, as its words count for more than the text's.
   * @type {Record<Search.NameKind, number>}
   */
  const WORTH = { title: 3, band: 5, row: 5, leadIn: 4, item: 2.5, figureRow: 2.5, bold: 1.5, sentence: 1, cell: 1 };
  const REPEAT = 0.3; // the share of its worth that a name keeps, when an earlier section has it too
  const PART = 0.8; // and the share that it keeps when it is one of several in a line
  const LONGEST = 48; // characters in a name
  const BAND = /^(?:\p{L}{1,4} ){0,3}(\d+(?:[-–—−]\d+|[-+–−]))(?![\p{L}\d]|[.,]\d)/u; // "7–9", or "On a 10+"
  const LEAD_IN = /^(.+?)(?:[:.] | [-–] |[—：])/; // "Reach. You hit…", or "Reach: you hit…"
  const FIGURE = /^[^\p{L}\d]*d?\d/u; // after a name, it makes a stat of it: "Speed 30 ft."
  const ASIDE = /\s*\(([^()]*)\)/g;

  /**
   * The name that leads a paragraph, an item or a cell, if one does.
   * @type {(text: string, bold: string[]) => Search.TypedName[]}
   */
  function leadOf(text, bold) {
    const lead = bold.find((each) => text.startsWith(each)) ?? text.match(LEAD_IN)?.[1];
    if (!lead) return [];
    return [[FIGURE.test(text.slice(lead.length)) ? "cell" : "leadIn", lead]];
  }

  /** @type {(passage: Search.Passage) => Search.TypedName[]} */
  function typedNames({ kind, text, cells, bold }) {
    if (kind === "code" || kind === "headings") return [];
    const band = text.match(BAND);
    /** @type {Search.TypedName[]} */
    const names = bold.map((each) => ["bold", each]);
    if (band) names.push(["band", band[1]]);
    if (kind === "row") {
      const [first, ...others] = cells;
      const isDescribed = others.length > 1 || /\p{L}/u.test(others[0]);
      names.push([isDescribed ? "row" : "figureRow", first]);
      for (const cell of others) names.push(["cell", cell], ...leadOf(cell, bold));
    } else if (!band) {
      // A short item is only one of a list of names, and says nothing about it.
      const isBare = kind === "item" && text.length < LONGEST / 2;
      const leads = leadOf(text, bold).filter(([, lead]) => !isBare || lead !== text);
      names.push(...leads);
      const isQuestion = /^[^.:]*\?$/.test(text);
      if (!isBare && !isQuestion && !leads.length)
        names.push([kind === "item" ? "item" : "sentence", text.slice(0, LONGEST)]);
    }
    return names;
  }

  /**
   * "Armour Class (AC)" is two names, and "Spear, Sword" is both one and two.
   * @type {(text: string) => [text: string, share: number][]}
   */
  function spellingsOf(text) {
    const bare = text.replace(ASIDE, "");
    const asides = [...text.matchAll(ASIDE)].map(([, aside]) => aside);
    const wholes = [bare, ...asides.filter((aside) => /^\p{Lu}+s?$/u.test(aside))];
    const parts = /[,/:]./.test(bare) ? bare.split(/[,/:]/) : [];
    return [...wholes, ...parts].map((each, at) => [each, at < wholes.length ? 1 : PART]);
  }

  /** @type {Search["namesIn"]} */
  function namesIn({ title, html }, isStopWord) {
    /** @type {Search.Name[]} */
    const names = [];
    /** @type {(name: Search.TypedName, at: number) => void} */
    const add = ([kind, whole], at) => {
      // The number of a row names nothing.
      if (whole.length > LONGEST || (kind !== "band" && !/\p{L}/u.test(whole))) return;
      const isOpening = kind === "item" || kind === "sentence";
      for (const [text, share] of isOpening ? [/** @type {const} */ ([whole, 1])] : spellingsOf(whole)) {
        /** @type {string[]} */
        const words = [];
        eachWord(text, (word) => isStopWord(word.toLowerCase()) || words.push(word));
        if (words.length) names.push({ kind, text: whole, words, share, isOpening, at });
      }
    };
    add(["title", title], -1);
    passagesOf(html).forEach((passage, at) => {
      for (const name of typedNames(passage)) add(name, at);
    });
    return names;
  }

  /**
   * From 0 to 1: how much of a name the query has, and how much of the query the name has.
   * @type {(name: Search.Name, terms: Search.Term[], query: string) => number}
   */
  function likeness({ kind, text, words, share, isOpening }, terms, query) {
    /** @param {string} word */
    const isAsked = (word) => terms.some(({ fits }) => fits.has(word));
    if (!isAsked(words[0])) return 0;
    if (kind === "band" && !query.includes(plain(text))) return 0; // 10+ is not 10−
    // Where a sentence's subject ends is not known, so it is as long as the query has it.
    const end = isOpening ? words.findIndex((word) => !isAsked(word)) : -1;
    const named = end < 0 ? words : words.slice(0, end);
    let [had, all] = [0, 0];
    for (const { fits, weight } of terms) {
      // Another form of the word is as good here, but a longer word or a slip is not.
      had += weight * Math.min(1, Math.max(...named.map((word) => fits.get(word) ?? 0)) / FIT.stem);
      all += weight;
    }
    const ofName = named.filter(isAsked).length / named.length;
    // A title's words count already, so it gains only by being no more than was asked for.
    return kind === "title" && ofName < 1 ? 0 : share * ofName * (had / all) ** 2;
  }

  /**
   * Each of these sections that defines the terms, with what that is worth and the name that does it.
   * A book defines a thing where it first comes, and a name that many sections have is only a label.
   * @type {Search["definitions"]}
   */
  function definitions(index, sections, terms, query) {
    const typed = plain(query);
    /** @type {Map<string, Search.Definition[]>} */
    const alike = new Map();
    for (const section of [...sections].sort((a, b) => a.place - b.place)) {
      for (const name of index.namesOf(section)) {
        const like = likeness(name, terms, typed);
        if (!like) continue;
        const definition = { section, name, worth: WORTH[name.kind] * like, isWhole: like === 1 };
        const group = entryOf(alike, `${name.kind} ${like}`, () => []);
        if (group.at(-1)?.section !== section) group.push(definition);
      }
    }
    /** @type {Map<Search.Section, Search.Definition>} */
    const best = new Map();
    for (const group of alike.values()) {
      group.forEach((each, at) => {
        if (each.name.kind !== "title") each.worth *= at ? REPEAT : (1 + 1 / Math.sqrt(group.length)) / 2;
        if (each.worth > (best.get(each.section)?.worth ?? 0)) best.set(each.section, each);
      });
    }
    return best;
  }

  Object.assign(dicebook.search, { namesIn, definitions });
})();
