// An inverted index of a site's sections, and the words in it that a reader may have meant.
(() => {
  "use strict";

  const { eachWord, spelling, unaccented, partsOf, isUnspaced, slipsBetween, textOf } = dicebook.search;
  const SLICE = 30; // milliseconds of indexing, after which the page may answer a key
  const FOR_OTHER_HOSTS = /<p>\u2063[^<]*<\/p>/; // as site/search_words.py adds it
  const [RARE, COMMONER] = [2, 4]; // a word in this few sections, beside one in this many times more
  // How well a word answers the one that was typed.
  const FIT = { same: 1, stem: 0.8, part: 0.6, start: 0.4, slip: 0.3 };

  // A short word is too like its neighbours to be guessed at, and 2d6 is no slip for 2d8.
  const slipsAllowed = (word) => (/\d/.test(word) || word.length < 4 ? 0 : word.length < 7 ? 1 : 2);

  // With another first letter, a short word is more likely another word: hack is not back.
  const isSlip = (typed, word, most) =>
    (typed.length > 5 || typed.slice(0, 2).includes(word[0])) && slipsBetween(typed, word, most) <= most;

  function entryOf(map, key, make) {
    if (!map.has(key)) map.set(key, make());
    return map.get(key);
  }

  class Index {
    /** In the site's order. Each has its `page`, which is the first section of that page. */
    sections = [];
    /** Each word as a page spells it, with how often each section's title and text have it. */
    words = new Map();
    meanLength = 1;
    /** The words that each spelling, stem or part leads to. */
    #by = { same: new Map(), stem: new Map(), part: new Map() };

    constructor(language, separator) {
      this.language = language;
      this.separator = new RegExp(separator);
    }

    static async of(docs, language, separator) {
      const [index, pages] = [new Index(language, separator), new Map()];
      let rested = performance.now();
      for (const doc of docs) {
        index.#add(doc, pages);
        if (performance.now() - rested > SLICE) {
          await new Promise((resume) => setTimeout(resume));
          rested = performance.now();
        }
      }
      for (const page of pages.values()) page.book = page.doc.book ?? folderTitle(page, pages);
      index.meanLength = index.sections.reduce((sum, { length }) => sum + length, 1) / index.sections.length;
      return index;
    }

    #add(doc, pages) {
      const html = doc.text.replace(FOR_OTHER_HOSTS, "");
      const section = { doc, html, title: textOf(doc.title), text: textOf(html), length: 0, titleLength: 0 };
      section.page = entryOf(pages, doc.location.split("#")[0], () => section);
      this.sections.push(section);
      eachWord(section.title, () => section.titleLength++);
      this.#count(`${section.title} ${doc.tags?.join(" ") ?? ""}`, section, "titles");
      this.#count(section.text, section, "texts");
      if (doc.book) this.#count(doc.book, section, "books");
    }

    #count(text, section, field) {
      eachWord(text, (word) => {
        const counts = (this.words.get(word) ?? this.#learn(word))[field];
        counts.set(section, (counts.get(section) ?? 0) + 1);
        section.length++;
      });
    }

    #learn(word) {
      const spelt = spelling(word);
      // An author's own separator may split a word further, as at a change of case.
      const pieces = /\d/.test(word) ? [] : word.split(this.separator).filter(Boolean).map(spelling);
      // 3 also finds 3.2, as a reader may remember a figure roughly.
      const keys = {
        same: [unaccented(spelt)],
        stem: this.language.stemsOf(spelt),
        part: [...partsOf(spelt), spelt.replace(/\.\d+$/, ""), ...pieces].map(unaccented),
      };
      for (const [kind, list] of Object.entries(keys)) {
        for (const key of list) entryOf(this.#by[kind], key, () => new Set()).add(word);
      }
      return entryOf(this.words, word, () => ({ titles: new Map(), texts: new Map(), books: new Map() }));
    }

    /** The words that are `spelt` in any of its forms, each with its fit. */
    forms(spelt) {
      const found = new Map();
      this.#offer(found, "same", [unaccented(spelt)], FIT.same);
      this.#offer(found, "stem", this.language.stemsOf(spelt), FIT.stem);
      this.#offer(found, "part", [unaccented(spelt)], FIT.part);
      return found;
    }

    /** The words that start so. A number is taken as whole: 3 is no start of 30. */
    completions(spelt) {
      const [found, start] = [new Map(), unaccented(spelt)];
      if (/\d$/.test(start)) return found;
      const longer = [...this.#by.same.keys()].filter((key) => key.startsWith(start));
      this.#offer(found, "same", longer, isUnspaced(start) ? FIT.same : FIT.start);
      return found;
    }

    /** What a word may be a slip for. One that the site has, but rarely, may be the author's slip as well. */
    corrections(spelt) {
      const uses = this.#uses(this.forms(spelt).keys());
      if (!uses) return this.#nearest(spelt, slipsAllowed(spelt));
      if (uses > RARE) return new Map();
      const near = this.#nearest(spelt, Math.min(1, slipsAllowed(spelt)));
      return this.#uses(near.keys()) >= COMMONER * uses ? near : new Map();
    }

    #uses(words) {
      const counts = [...words].flatMap((word) => Object.values(this.words.get(word)));
      return counts.reduce((sum, { size }) => sum + size, 0);
    }

    /** The nearest other words, in all their forms. */
    #nearest(spelt, slips) {
      const [found, typed] = [new Map(), unaccented(spelt)];
      const [stem] = this.language.stemsOf(spelt);
      for (let most = 1; most <= slips && !found.size; most++) {
        const near = (kind, word) =>
          [...this.#by[kind].keys()].filter((key) => key !== word && isSlip(word, key, most));
        const meant = near("same", typed);
        this.#offer(found, "same", meant, FIT.slip);
        this.#offer(found, "stem", meant.flatMap(this.language.stemsOf), FIT.slip * FIT.stem);
        if (!found.size && most <= slipsAllowed(stem)) this.#offer(found, "stem", near("stem", stem), FIT.slip);
      }
      return found;
    }

    #offer(found, kind, keys, fit) {
      for (const key of keys) {
        for (const word of this.#by[kind].get(key) ?? []) if (!found.has(word)) found.set(word, fit);
      }
    }
  }

  // In a site that was built without Dicebook, a page goes by the first page of its top folder.
  function folderTitle(page, pages) {
    const [folder] = page.doc.location.match(/^[^/]+\//) ?? [];
    const first = folder && (pages.get(folder) ?? pages.get(`${folder}index.html`));
    return first && first !== page ? first.title : "";
  }

  Object.assign(dicebook.search, { Index, FIT, entryOf });
})();
