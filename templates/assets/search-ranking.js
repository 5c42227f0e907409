// Reading a query, and ranking pages for it: those with every word first, and then by BM25,
// to which a section adds much if it defines what was asked for.
(() => {
  "use strict";

  const { eachWord, plain, spelling, partsOf, isNumber, isUnspaced, FIT, entryOf, definitions } = dicebook.search;
  const MOST_WORDS = 24; // a pasted page is no query
  const SHORTEST_START = 4;
  const [SATURATION, LENGTH_WEIGHT] = [1.2, 0.5]; // BM25's k1 and b
  const TITLE = 6; // a title that is all match is worth this many of the best texts
  const PHRASE = 3; // the words as typed, in order and with their signs, multiply a score by this
  const STOP_WORD = 0.1; // what a stop word counts for, beside a word that is as rare
  const NUMBER = 0.25; // and a bare number
  const BOOK_WORD = 0.1; // and a word of the book's own title

  /** @type {Search.Field[]} */
  const FIELDS = ["titles", "texts", "books"];

  /** @type {(numbers: number[]) => number} */
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

  /**
   * The query's words. Only the first character of a script with no spaces stands alone.
   * @type {(query: string) => string[]}
   */
  function typedWords(query) {
    /** @type {string[]} */
    const words = [];
    let end = 0;
    eachWord(query, (word, at) => {
      if (at + word.length > end) words.push(spelling(word));
      end = at + word.length;
    });
    return words.slice(0, MOST_WORDS);
  }

  /**
   * A word that the site lacks may be two that it has: 10ft, hitpoints.
   * @type {(index: Search.Index, word: string) => string[]}
   */
  function splitUp(index, word) {
    /** @param {string} part */
    const has = (part) => index.forms(part).size > 0;
    if (has(word) || index.completions(word).size || /^\d*d\d/.test(word)) return [word];
    if (/\d/.test(word)) return partsOf(word);
    if ([...index.corrections(word).keys()].some((meant) => meant.length >= word.length - 1)) return [word];
    const cuts = Array.from({ length: Math.max(0, word.length - 5) }, (_, at) => at + 3);
    return cuts.map((cut) => [word.slice(0, cut), word.slice(cut)]).find((two) => two.every(has)) ?? [word];
  }

  /**
   * Each term has the site's words that answer it, with their fits. Stop words are not required.
   * @type {Search["termsOf"]}
   */
  function termsOf(index, query) {
    const words = typedWords(query).flatMap((word) => splitUp(index, word));
    const isAllStopWords = words.every(index.language.isStopWord);
    const terms = words.map((word, at) => {
      const isRequired = isAllStopWords || !index.language.isStopWord(word);
      const forms = index.forms(word);
      // The last word may be half typed, but AC is not the start of "acid".
      const isOpen = !forms.size || isUnspaced(word) || (at === words.length - 1 && word.length >= SHORTEST_START);
      // "fire ball" also asks for fireball.
      const joined = [words[at - 1] && words[at - 1] + word, words[at + 1] && word + words[at + 1]];
      const compounds = joined.filter((both) => both && !/\d/.test(both)).flatMap((both) => [...index.forms(both)]);
      const completions = isOpen && isRequired ? index.completions(word) : [];
      const corrections = isRequired ? index.corrections(word) : [];
      const fits = new Map([...corrections, ...completions, ...compounds, ...forms]);
      return { word, isRequired, fits, weight: 0 };
    });
    return [...new Map(terms.map((term) => [term.word, term])).values()];
  }

  /**
   * A function that finds the query in a text just as it was typed, or gives -1.
   * @type {Search["phraseFinder"]}
   */
  function phraseFinder(query) {
    const typed = plain(query)
      .replace(/["“”?]/g, "")
      .trim();
    const pattern = typed.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/ /g, "[ _-]");
    const edge = isUnspaced(typed) ? "" : String.raw`\p{L}\p{N}`;
    const phrase = new RegExp(`(?<![${edge}]|\\d[.,])${pattern}(?:e?s)?(?![${edge}])`, "u");
    const isOneWord = /^[\p{L}\p{N}]*$/u.test(typed);
    return (text) => (isOneWord ? -1 : plain(text).search(phrase));
  }

  /**
   * For one term: each section that has it, with its best fit and its worth in the title and the text.
   * @type {(index: Search.Index, term: Search.Term) => Map<Search.Section, Search.Hit>}
   */
  function hitsOf(index, term) {
    /** @type {Map<Search.Section, Search.Hit>} */
    const hits = new Map();
    for (const [word, fit] of term.fits) {
      const postings = index.postingsOf(word);
      for (const field of FIELDS) {
        for (const [section, count] of postings[field]) {
          const hit = entryOf(hits, section, () => ({ fit: 0, titles: 0, texts: 0, books: 0, words: [] }));
          hit.fit = Math.max(hit.fit, fit);
          hit[field] += fit * count;
          if (field !== "books") hit.words.push(word);
        }
      }
    }
    return hits;
  }

  /** @type {(index: Search.Index, section: Search.Section, hit: Search.Hit) => number} */
  function worthOf(index, section, { fit, titles, texts }) {
    const length = 1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * section.length) / index.meanLength;
    const inTitle = Math.min(titles, fit) * (0.25 + 0.75 / Math.max(1, section.titleLength));
    return (fit * texts) / (texts + SATURATION * length) + TITLE * inTitle;
  }

  /**
   * Each page that has a required term, with what each of its sections has of each term.
   * @type {(index: Search.Index, terms: Search.Term[]) => Search.PageHits[]}
   */
  function pagesWith(index, terms) {
    /** @type {Map<Search.Section, Search.PageHits>} */
    const pages = new Map();
    for (const term of [...terms].sort((a, b) => Number(b.isRequired) - Number(a.isRequired))) {
      const hits = hitsOf(index, term);
      const rarity = Math.log(1 + index.sections.length / (hits.size + 0.5));
      term.weight = rarity * (term.isRequired ? 1 : STOP_WORD) * (isNumber(term.word) ? NUMBER : 1);
      for (const [section, hit] of hits) {
        if (!term.isRequired && !pages.get(section.page)?.hits.has(section)) continue;
        const page = entryOf(pages, section.page, () => ({ first: section.page, fits: new Map(), hits: new Map() }));
        page.fits.set(term, Math.max(hit.fit, page.fits.get(term) ?? 0));
        entryOf(page.hits, section, () => new Map()).set(term, hit);
      }
    }
    return [...pages.values()];
  }

  /**
   * A page's sections, best first. What is in the page's title or its book's holds for each.
   * @param {Search.Index} index
   * @param {Search.PageHits} page
   * @param {Search.Term[]} required
   * @param {Search.PhraseAt} phraseAt
   * @param {Map<Search.Section, Search.Definition>} defining
   * @returns {Search.RankedSection[]}
   */
  function rankedSections(index, page, required, phraseAt, defining) {
    /** @param {Search.Term} term */
    const ofPage = (term) => page.hits.get(page.first)?.get(term);
    /** @param {Search.Term} term */
    const isAbove = (term) => ofPage(term)?.titles || ofPage(term)?.books;
    // Beside other words, a book's name says where to look, and not what for.
    const asksForBook = required.every((term) => ofPage(term)?.books);
    /** @param {Search.Term} term */
    const weightOf = (term) => term.weight * (ofPage(term)?.books && !asksForBook ? BOOK_WORD : 1);
    const scored = [...page.hits].map(([section, hits]) => {
      const had = required.filter((term) => hits.has(term) || isAbove(term));
      const share = sum(had.map((term) => term.weight)) / sum(required.map((term) => term.weight));
      const definition = defining.get(section);
      const mentioned = sum([...hits].map(([term, hit]) => weightOf(term) * worthOf(index, section, hit)));
      const worth = mentioned + sum(required.map(weightOf)) * (definition?.worth ?? 0);
      // A name is as good as the phrase, in any order: "light crossbow" is "Crossbow, light".
      const hasPhrase =
        share === 1 &&
        ((definition?.isWhole && required.length > 1) ||
          [section.title, section.text].some((text) => phraseAt(text) >= 0));
      const score = worth * share ** 2 * (hasPhrase ? PHRASE : 1) * (section.doc.boost ?? 1);
      const words = [...hits].flatMap(([term, hit]) => (term.isRequired ? hit.words : []));
      return { section, score, words, name: definition?.isWhole ? definition.name : undefined };
    });
    return scored.sort((a, b) => b.score - a.score);
  }

  /**
   * The pages, best first, each with its `sections` and the words that it is `missing`.
   * @type {Search["ranked"]}
   */
  function ranked(index, { text, terms, phraseAt }) {
    const required = terms.filter((term) => term.isRequired);
    // Every page has a 3 somewhere, so a number alone is no answer to "3 tons".
    const named = required.filter(({ word, fits }) => fits.size && !isNumber(word));
    /** @param {Search.PageHits} page */
    const isAnswer = (page) => !named.length || named.some((term) => page.fits.has(term));
    const answers = pagesWith(index, terms).filter(isAnswer);
    const found = answers.flatMap((page) => [...page.hits.keys()]);
    const defining = definitions(index, found, required, text);
    const pages = answers.map((page) => {
      const had = required.filter((term) => page.fits.has(term));
      const sections = rankedSections(index, page, required, phraseAt, defining);
      const [best, ...others] = sections.map(({ score }) => score);
      const order = [
        sum(had.map((term) => term.weight)),
        // A whole word beats the start of a longer one: Will is not willow.
        had.filter((term) => (page.fits.get(term) ?? 0) >= FIT.part).length,
        // Further sections count for a little, or the longest page would always win.
        best + 0.1 * sum(others.slice(0, 3)),
      ];
      return { first: page.first, sections, missing: required.filter((term) => !had.includes(term)), order };
    });
    return pages.sort((a, b) => b.order.map((value, at) => value - a.order[at]).find(Boolean) ?? 0);
  }

  Object.assign(dicebook.search, { termsOf, phraseFinder, ranked });
})();
