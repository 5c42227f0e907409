// A section of the theme's index as passages of plain text, and the snippet that is made of them.
(() => {
  "use strict";

  const { eachWord, isNumber } = dicebook.search;
  const BETWEEN_CELLS = "\u00a0· "; // as site/finishing/search_text.py writes a table's row
  const BOLD = /\ufeff([^\ufeff]*)\ufeff/g; // and as it writes bold words
  /** @type {Record<string, string>} */
  const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };
  const LENGTH = 170; // characters in a snippet: four lines on a phone
  const LEAD = 50; // of which this many may come before the first match
  const SENTENCE_END = /[.!?]\s+|[。！？]/g;

  /**
   * The index keeps a few tags, and marks Chinese words with zero-width spaces.
   * @type {Search["textOf"]}
   */
  const textOf = (html) =>
    html
      .replace(/<\/?(?:code|su[bp])>|[\u200b\u00ad\ufeff]/g, "")
      .replace(/<[^>]*>/g, " ")
      .replace(/&(?:lt|gt|amp);/g, (entity) => ENTITIES[entity]);

  /** @type {Search["escaped"]} */
  const escaped = (text) => text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

  /** @type {(text: string) => string} */
  const tidied = (text) => text.replace(/\s{2,}|[^\S ]/g, " ").trim();

  /**
   * A section's paragraphs, items and rows.
   * @type {Search["passagesOf"]}
   */
  function passagesOf(html) {
    /** @type {Search.Passage[]} */
    const passages = [];
    for (const list of html.split(/<\/?[ou]l>/)) {
      /** @type {string[] | undefined} */
      let headings;
      const prose = list.includes("<li>") ? "item" : "paragraph";
      for (const part of list.split(/<\/?(?:p|li)>|(?=<pre>)|(?<=<\/pre>)/)) {
        const cells = textOf(part).split(BETWEEN_CELLS).map(tidied);
        const text = cells.filter(Boolean).join(" · ");
        if (!text) continue;
        const bold = [...part.matchAll(BOLD)].map(([, words]) => tidied(textOf(words)));
        /** @type {Search.Passage["kind"]} */
        let kind = part.startsWith("<pre>") ? "code" : prose;
        if (cells.length > 1) kind = headings ? "row" : "headings";
        passages.push({ kind, text, cells, bold, headings });
        if (cells.length > 1) headings ??= cells;
      }
    }
    return passages;
  }

  /**
   * Where a text has words that `answered(word)` knows, as [start, end], with overlaps joined.
   * @type {(text: string, answered: Search.Answered) => number[][]}
   */
  function matchesIn(text, answered) {
    /** @type {number[][]} */
    const spans = [];
    eachWord(text, (word, at) => {
      if (!answered(word).length) return;
      const last = spans.at(-1);
      if (last && last[1] >= at) last[1] = at + word.length;
      else spans.push([at, at + word.length]);
    });
    return spans;
  }

  /**
   * A text as HTML, with its matches marked.
   * @type {Search["marked"]}
   */
  function marked(text, answered) {
    let html = "";
    let done = 0;
    for (const [start, end] of matchesIn(text, answered)) {
      html += `${escaped(text.slice(done, start))}<mark>${escaped(text.slice(start, end))}</mark>`;
      done = end;
    }
    return html + escaped(text.slice(done));
  }

  /**
   * About `length` characters round `at`: from the start of its sentence if that is near, and in whole words.
   * @type {(text: string, at: number, length: number) => string}
   */
  function excerpt(text, at, length) {
    if (text.length <= length) return text;
    const stop = [...text.slice(0, at).matchAll(SENTENCE_END)].at(-1);
    const sentence = stop ? stop.index + stop[0].length : 0;
    const isCut = at - sentence > length - LEAD;
    const start = isCut ? at - LEAD + text.slice(at - LEAD, at).indexOf(" ") + 1 : sentence;
    const rest = text.slice(start);
    const kept = rest.length > length ? `${rest.slice(0, length).replace(/[\s,;:·]+\S{0,20}$/, "")} …` : rest;
    return isCut ? `… ${kept}` : kept;
  }

  /**
   * A row's cells are quoted with their headings.
   * @type {(passage: Search.Passage) => string}
   */
  function shownAs({ cells, headings }) {
    const labelled = cells.map((cell, at) => (cell && headings?.[at] ? `${headings[at]}: ${cell}` : cell));
    return labelled.filter(Boolean).join(" · ");
  }

  /**
   * The column of a row that has the query's number beside one of its words, or -1.
   * A row that the query names needs no number: "sword +1" asks for the sword.
   * @type {(row: Search.Passage, answered: Search.Answered) => number}
   */
  function columnOfAmount({ cells, headings }, answered) {
    return cells.findIndex((cell, column) => {
      let marks = ""; // for each word: n if it answers a number, w if it answers a word, or else a dash
      eachWord(`${headings?.[column] ?? ""} ${cell}`, (word) => {
        const [term] = answered(word);
        marks += !term ? "-" : isNumber(term.word) ? "n" : "w";
      });
      return /nw|wn/.test(marks) || (column === 0 && /^\p{L}/u.test(cell) && matchesIn(cell, answered).length > 0);
    });
  }

  /**
   * The passage that defines the query, or else has most of it; and another that has more of it, or
   * that says what this is about.
   * @type {Search["snippetOf"]}
   */
  function snippetOf(html, { answered, phraseAt, hasAmount }, name) {
    let passages = passagesOf(html).map((passage, at) => {
      /** @type {Set<Search.Term>} */
      const words = new Set();
      eachWord(passage.text, (word) => {
        for (const asked of answered(word)) words.add(asked);
      });
      const isSentence = ["paragraph", "item"].includes(passage.kind) && /[.!?:。]$/.test(passage.text);
      // Of two rows that have an amount, the one with it further left has it in the table's main column.
      const column = hasAmount && passage.kind === "row" ? columnOfAmount(passage, answered) : 0;
      const worth = 4 * words.size + 2 * Number(phraseAt(passage.text) >= 0) + Number(isSentence) - column / 100;
      return { ...passage, at, shown: shownAs(passage), words, isSentence, column, worth };
    });
    // A row with some other amount would be taken for the answer.
    passages = passages.filter(({ column }) => column >= 0);
    // Under a title, the rule is in the first sentence.
    let defining = passages.find(({ at }) => at === name?.at && name.kind !== "cell");
    if (name?.kind === "title") defining = passages.find(({ isSentence }) => isSentence);
    const ordered = [...passages].sort((a, b) => b.worth - a.worth);
    const best = defining ?? ordered[0];
    if (!best) return "";
    const second = defining ? undefined : ordered.find(({ words }) => [...words].some((word) => !best.words.has(word)));
    const opening =
      !defining && !best.isSentence && best.text.length < LENGTH / 2 && passages.find(({ isSentence }) => isSentence);
    const chosen = passages.filter((passage) => passage === best || passage === (second ?? opening));
    const quoted = chosen.map(({ shown }) => {
      const match = phraseAt(shown) >= 0 ? phraseAt(shown) : matchesIn(shown, answered)[0]?.[0];
      const at = defining && name?.kind === "title" ? 0 : (match ?? 0);
      return `<p>${marked(excerpt(shown, at, chosen.length > 1 ? LENGTH - LEAD : LENGTH), answered)}</p>`;
    });
    return quoted.join("");
  }

  Object.assign(dicebook.search, { textOf, escaped, passagesOf, marked, snippetOf });
})();
