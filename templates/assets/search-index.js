// An inverted index of a site's sections, and the words in it that a reader may have meant.
(() => {
  "use strict";

  const { eachWord, spelling, unaccented, partsOf, isUnspaced, slipsBetween, textOf } = dicebook.search;
  const SLICE = 30; // milliseconds of indexing, after which the page may answer a key
  const FOR_OTHER_HOSTS = /<p>\u2063[^<]*<\/p>/; // as site/finishing/search_words.py adds it
  const [RARE, COMMONER] = [2, 4]; // a word in this few sections, beside one in this many times more
  /**
   * How well a word answers the one that was typed.
   * @type {Search["FIT"]}
   */
  const FIT = { same: 1, stem: 0.8, part: 0.6, start: 0.4, slip: 0.3 };

  /**
   * A short word is too like its neighbours to be guessed at, and 2d6 is no slip for 2d8.
   * @type {(word: string) => number}
   */
  const slipsAllowed = (word) => (/\d/.test(word) || word.length < 4 ? 0 : word.length < 7 ? 1 : 2);

  /**
   * With another first letter, a short word is more likely another word: hack is not back.
   * @type {(typed: string, word: string, most: number) => boolean}
   */
  const isSlip = (typed, word, most) =>
    (typed.length > 5 || typed.slice(0, 2).includes(word[0])) && slipsBetween(typed, word, most) <= most;

  /**
   * A map's value for a key, which is made if there is none yet.
   * @type {Search["entryOf"]}
   */
  function entryOf(map, key, make) {
    let value = map.get(key);
    if (value === undefined) {
      value = make();
      map.set(key, value);
    }
    return value;
  }

  /** @type {<Item>(items: Item[], work: (item: Item) => unknown) => Promise<void>} */
  async function inSlices(items, work) {
    let rested = performance.now();
    for (const item of items) {
      work(item);
      if (performance.now() - rested > SLICE) {
        await new Promise((resume) => setTimeout(resume));
        rested = performance.now();
      }
    }
  }

  class Index {
    /**
     * In the site's order.
     * @type {Search.Section[]}
     */
    sections = [];
    /**
     * Each word as a page spells it, with how often each section's title and text have it.
     * @type {Map<string, Search.Postings>}
     */
    words = new Map();
    meanLength = 1;
    /**
     * The words that each spelling, stem or part leads to.
     * @type {Record<Search.KeyKind, Map<string, Set<string>>>}
     */
    #by = { same: new Map(), stem: new Map(), part: new Map() };

    /**
     * @param {Search.Language} language
     * @param {string} separator
     */
    constructor(language, separator) {
      this.language = language;
      this.separator = new RegExp(separator);
    }

    /** @type {Search["Index"]["of"]} */
    static async of(docs, language, separator) {
      const index = new Index(language, separator);
      /** @type {Map<string, Search.Section>} */
      const pages = new Map();
      await inSlices(docs, (doc) => index.#add(doc, pages));
      for (const page of pages.values()) page.book = page.doc.book ?? folderTitle(page, pages);
      index.meanLength = index.sections.reduce((sum, { length }) => sum + length, 1) / index.sections.length;
      // The first query need not wait for all the names, as it finds those that it needs.
      setTimeout(() => inSlices(index.sections, (section) => index.namesOf(section)));
      return index;
    }

    /** @type {Search.Index["namesOf"]} */
    namesOf(section) {
      section.names ??= dicebook.search.namesIn(section, this.language.isStopWord);
      return section.names;
    }

    /** @type {(doc: Search.Doc, pages: Map<string, Search.Section>) => void} */
    #add(doc, pages) {
      const html = doc.text.replace(FOR_OTHER_HOSTS, "");
      const title = textOf(doc.title);
      const section = /** @type {Search.Section} */ ({
        doc,
        html,
        title,
        text: textOf(html),
        length: 0,
        titleLength: 0,
      });
      section.page = entryOf(pages, doc.location.split("#")[0], () => section);
      section.place = section.page.doc.place ?? Number.MAX_SAFE_INTEGER;
      this.sections.push(section);
      eachWord(section.title, () => section.titleLength++);
      this.#count(`${section.title} ${doc.tags?.join(" ") ?? ""}`, section, "titles");
      this.#count(section.text, section, "texts");
      if (doc.book) this.#count(doc.book, section, "books");
    }

    /** @type {(text: string, section: Search.Section, field: Search.Field) => void} */
    #count(text, section, field) {
      eachWord(text, (word) => {
        const counts = (this.words.get(word) ?? this.#learn(word))[field];
        counts.set(section, (counts.get(section) ?? 0) + 1);
        section.length++;
      });
    }

    /** @type {(word: string) => Search.Postings} */
    #learn(word) {
      const spelt = spelling(word);
      // An author's own separator may split a word further, as at a change of case.
      const pieces = /\d/.test(word) ? [] : word.split(this.separator).filter(Boolean).map(spelling);
      // 3 also finds 3.2, as a reader may remember a figure roughly.
      const parts = [...partsOf(spelt), spelt.replace(/\.\d+$/, ""), ...pieces];
      this.#file(word, "same", [unaccented(spelt)]);
      this.#file(word, "stem", this.language.stemsOf(spelt));
      this.#file(word, "part", parts.map(unaccented));
      return entryOf(this.words, word, () => ({ titles: new Map(), texts: new Map(), books: new Map() }));
    }

    /** @type {(word: string, kind: Search.KeyKind, keys: string[]) => void} */
    #file(word, kind, keys) {
      for (const key of keys) entryOf(this.#by[kind], key, () => new Set()).add(word);
    }

    /**
     * Where the site has a word, which is one that this index gave.
     * @type {Search.Index["postingsOf"]}
     */
    postingsOf(word) {
      return /** @type {Search.Postings} */ (this.words.get(word));
    }

    /**
     * The words that are `spelt` in any of its forms, each with its fit.
     * @type {Search.Index["forms"]}
     */
    forms(spelt) {
      /** @type {Search.Fits} */
      const found = new Map();
      this.#offer(found, "same", [unaccented(spelt)], FIT.same);
      this.#offer(found, "stem", this.language.stemsOf(spelt), FIT.stem);
      this.#offer(found, "part", [unaccented(spelt)], FIT.part);
      return found;
    }

    /**
     * The words that start so. A number is taken as whole: 3 is no start of 30.
     * @type {Search.Index["completions"]}
     */
    completions(spelt) {
      /** @type {Search.Fits} */
      const found = new Map();
      const start = unaccented(spelt);
      if (/\d$/.test(start)) return found;
      const longer = [...this.#by.same.keys()].filter((key) => key.startsWith(start));
      this.#offer(found, "same", longer, isUnspaced(start) ? FIT.same : FIT.start);
      return found;
    }

    /**
     * What a word may be a slip for. One that the site has, but rarely, may be the author's slip as well.
     * @type {Search.Index["corrections"]}
     */
    corrections(spelt) {
      const uses = this.#uses(this.forms(spelt).keys());
      if (!uses) return this.#nearest(spelt, slipsAllowed(spelt));
      if (uses > RARE) return new Map();
      const near = this.#nearest(spelt, Math.min(1, slipsAllowed(spelt)));
      return this.#uses(near.keys()) >= COMMONER * uses ? near : new Map();
    }

    /** @type {(words: Iterable<string>) => number} */
    #uses(words) {
      const counts = [...words].flatMap((word) => Object.values(this.postingsOf(word)));
      return counts.reduce((sum, { size }) => sum + size, 0);
    }

    /**
     * The nearest other words, in all their forms.
     * @type {(spelt: string, slips: number) => Search.Fits}
     */
    #nearest(spelt, slips) {
      /** @type {Search.Fits} */
      const found = new Map();
      const typed = unaccented(spelt);
      const [stem] = this.language.stemsOf(spelt);
      for (let most = 1; most <= slips && !found.size; most++) {
        /** @type {(kind: Search.KeyKind, word: string) => string[]} */
        const near = (kind, word) =>
          [...this.#by[kind].keys()].filter((key) => key !== word && isSlip(word, key, most));
        const meant = near("same", typed);
        this.#offer(found, "same", meant, FIT.slip);
        this.#offer(found, "stem", meant.flatMap(this.language.stemsOf), FIT.slip * FIT.stem);
        if (!found.size && most <= slipsAllowed(stem)) this.#offer(found, "stem", near("stem", stem), FIT.slip);
      }
      return found;
    }

    /** @type {(found: Search.Fits, kind: Search.KeyKind, keys: string[], fit: number) => void} */
    #offer(found, kind, keys, fit) {
      for (const key of keys) {
        for (const word of this.#by[kind].get(key) ?? []) if (!found.has(word)) found.set(word, fit);
      }
    }
  }

  /**
   * In a site that was built without Dicebook, a page goes by the first page of its top folder.
   * @type {(page: Search.Section, pages: Map<string, Search.Section>) => string}
   */
  function folderTitle(page, pages) {
    const [folder] = page.doc.location.match(/^[^/]+\//) ?? [];
    const first = folder && (pages.get(folder) ?? pages.get(`${folder}index.html`));
    return first && first !== page ? first.title : "";
  }

  dicebook.search.Index = Index;
  Object.assign(dicebook.search, { FIT, entryOf });
})();
