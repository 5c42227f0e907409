// A query's results as the theme draws them: for each page, its own entry and its best sections.
(() => {
  "use strict";

  const { termsOf, phraseFinder, ranked, snippetOf, marked, escaped, isNumber } = dicebook.search;
  const MOST_SECTIONS = 12; // of one page; all but the best are folded away
  const MOST_HIGHLIGHTED = 8; // words, which go into the result's address

  /**
   * A page that opens with a heading has no text of its own, so its first section speaks for it.
   * @type {(index: Search.Index, section: Search.Section) => string}
   */
  function htmlOf(index, section) {
    const first = !section.text.trim() && index.sections.find(({ page, text }) => page === section && text.trim());
    return first ? first.html.replace(/^(?:<p>)?/, () => `<p>${first.doc.title}: `) : section.html;
  }

  /**
   * @param {Search.Index} index
   * @param {Search.RankedPage} page
   * @param {Search.Query} query
   * @param {number} score
   * @returns {Search.Item[]}
   */
  function itemOf(index, page, query, score) {
    const { first, sections, missing } = page;
    const shown = sections.slice(0, MOST_SECTIONS);
    if (!shown.some(({ section }) => section === first)) shown.push({ section: first, score: 0, words: [] });
    const book = first.book ? ` <small class="db-result-book">${escaped(first.book)}</small>` : "";
    return shown.map(({ section, words, name }, at) => ({
      location: section.doc.location,
      tags: section.doc.tags?.map(escaped),
      // The theme draws ten pages at a time, so the others need no snippet yet.
      get title() {
        return marked(section.title, query.answered) + (section === first ? book : "");
      },
      get text() {
        return snippetOf(htmlOf(index, section), query, name);
      },
      // It folds away whatever scores less than a page's first entry, and Enter opens the highest of all.
      score: at ? 0 : score,
      // It highlights the true ones on the page, and lists the false ones as missing.
      terms: Object.fromEntries([
        ...words.slice(0, MOST_HIGHLIGHTED).map((word) => [word, true]),
        ...missing.map(({ word }) => [word, false]),
      ]),
    }));
  }

  /** @type {Search["results"]} */
  function results(index, text) {
    const terms = termsOf(index, text);
    /** @type {Search.Answered} */
    const answered = (word) => terms.filter(({ isRequired, fits }) => isRequired && fits.has(word));
    const numbers = terms.filter(({ isRequired }) => isRequired).map(({ word }) => isNumber(word));
    const hasAmount = numbers.includes(true) && numbers.includes(false);
    const query = { text, terms, answered, hasAmount, phraseAt: phraseFinder(text) };
    const pages = ranked(index, query);
    const items = pages.map((page, at) => itemOf(index, page, query, pages.length - at));
    // With the theme's search.suggest, the box offers to finish the last word as the best page has it.
    const words = pages[0]?.sections[0].words ?? [];
    const suggest = words.filter((word) => terms[terms.length - 1].fits.has(word)).map((word) => word.toLowerCase());
    return { items, suggest: suggest.slice(0, 1) };
  }

  Object.assign(dicebook.search, { results });
})();
