// What the theme sends to search and expects back, and what the search-*.js scripts share.

declare namespace Search {
  /** One section of a page, in the theme's index. hosts/search_index.py adds its `book` and `place`. */
  interface Doc {
    location: string;
    title: string;
    text: string;
    tags?: string[];
    boost?: number;
    book?: string;
    /** How many pages come before it in the navigation. */
    place?: number;
  }

  interface Site {
    config: { lang: string[]; separator: string };
    docs: Doc[];
  }

  /** The theme's messages to its worker: to set up, and to answer a query. */
  type Request = { type: 0; data: Site } | { type: 2; data: string };

  /** One entry of the results, as the theme draws it. */
  interface Item {
    location: string;
    tags?: string[];
    title: string;
    text: string;
    score: number;
    terms: Record<string, boolean>;
  }

  interface Results {
    items: Item[][];
    suggest: string[];
  }

  type LoadFromTheme = (name: string) => Promise<unknown>;

  /** What we use of a language's plug-in for Lunr. */
  interface LunrPlugIn {
    stemmer(token: { update(change: (word: string) => string): string }): string;
    stopWordFilter?: Partial<Set<string>>;
  }

  interface Language {
    stemsOf(word: string): string[];
    isStopWord(word: string): boolean;
  }

  interface Section {
    doc: Doc;
    html: string;
    title: string;
    text: string;
    /** These two are counted in words. */
    length: number;
    titleLength: number;
    /** The first section of its page. */
    page: Section;
    place: number;
    /** These are found when they are first asked for. */
    names?: Name[];
    /** Only a page's first section has one. */
    book?: string;
  }

  type NameKind = "title" | "band" | "row" | "leadIn" | "item" | "figureRow" | "bold" | "sentence" | "cell";
  type TypedName = [kind: NameKind, text: string];

  /** Something that a section may be said to define. */
  interface Name {
    kind: NameKind;
    text: string;
    /** All but its stop words. */
    words: string[];
    /** Less than 1 for one of several that are listed together. */
    share: number;
    /** Whether it is only the start of a sentence or an item. */
    isOpening: boolean;
    /** The number of its passage. */
    at: number;
  }

  interface Definition {
    section: Section;
    name: Name;
    worth: number;
    /** Whether the name is the query, and no more or less. */
    isWhole: boolean;
  }

  type Field = "titles" | "texts" | "books";
  /** For one word: how often each section has it, in each field. */
  type Postings = Record<Field, Map<Section, number>>;
  /** The ways in which a word is looked up: by its spelling, its stem, or a part of it. */
  type KeyKind = "same" | "stem" | "part";
  /** Words of the site, each with how well it answers a word that was typed. */
  type Fits = Map<string, number>;

  interface Index {
    sections: Section[];
    meanLength: number;
    language: Language;
    postingsOf(word: string): Postings;
    namesOf(section: Section): Name[];
    forms(spelt: string): Fits;
    completions(spelt: string): Fits;
    corrections(spelt: string): Fits;
  }

  /** One word of a query. Its `weight` is set when the pages are ranked. */
  interface Term {
    word: string;
    isRequired: boolean;
    fits: Fits;
    weight: number;
  }

  /** What one section has of one term. */
  interface Hit extends Record<Field, number> {
    fit: number;
    words: string[];
  }

  interface PageHits {
    first: Section;
    fits: Map<Term, number>;
    hits: Map<Section, Map<Term, Hit>>;
  }

  interface RankedSection {
    section: Section;
    score: number;
    words: string[];
    /** The name by which it defines the query, if it does. */
    name?: Name;
  }

  interface RankedPage {
    first: Section;
    sections: RankedSection[];
    missing: Term[];
  }

  /** All but a table's rows have one cell. */
  interface Passage {
    kind: "paragraph" | "item" | "code" | "headings" | "row";
    text: string;
    cells: string[];
    headings?: string[];
    bold: string[];
  }

  interface Query {
    text: string;
    terms: Term[];
    answered: Answered;
    phraseAt: PhraseAt;
    /** Whether it has both a number and a word, as "3 tons" does. */
    hasAmount: boolean;
  }

  /** The terms that a word of a page answers. */
  type Answered = (word: string) => Term[];
  /** Where a text has the query just as it was typed, or -1. */
  type PhraseAt = (text: string) => number;
}

interface Search {
  // search-words.js
  plain(text: string): string;
  unaccented(word: string): string;
  spelling(typed: string): string;
  eachWord(text: string, found: (word: string, at: number) => void): void;
  partsOf(word: string): string[];
  isNumber(word: string): boolean;
  isUnspaced(word: string): boolean;
  slipsBetween(a: string, b: string, most: number): number;

  // search-language.js
  languageOf(codes: string[], loadFromTheme: Search.LoadFromTheme): Promise<Search.Language>;

  // search-passages.js
  textOf(html: string): string;
  escaped(text: string): string;
  marked(text: string, answered: Search.Answered): string;
  passagesOf(html: string): Search.Passage[];
  snippetOf(html: string, query: Search.Query, name?: Search.Name): string;

  // search-index.js
  Index: { of(docs: Search.Doc[], language: Search.Language, separator: string): Promise<Search.Index> };
  FIT: Record<Search.KeyKind | "start" | "slip", number>;
  entryOf<Key, Value>(map: Map<Key, Value>, key: Key, make: () => NoInfer<Value>): Value;

  // search-definitions.js
  namesIn(section: Search.Section, isStopWord: Search.Language["isStopWord"]): Search.Name[];
  definitions(
    index: Search.Index,
    sections: Search.Section[],
    terms: Search.Term[],
    query: string,
  ): Map<Search.Section, Search.Definition>;

  // search-ranking.js
  termsOf(index: Search.Index, query: string): Search.Term[];
  phraseFinder(query: string): Search.PhraseAt;
  ranked(index: Search.Index, query: Search.Query): Search.RankedPage[];

  // search-results.js
  results(index: Search.Index, query: string): Search.Results;
}

interface Dicebook {
  search: Search;
}
