// Puts our search behind the theme's search box. The theme sends its index and each query to a
// Worker, and draws what comes back; this answers in that Worker's place. It must run before the
// theme's script, and loads the rest only when a reader starts to search.
(() => {
  "use strict";

  const PARTS = ["words", "language", "passages", "index", "definitions", "ranking", "results"];
  const THEMES_WORKER = /\/workers\/search\.\w+\.min\.js$/;
  const [SETUP, READY, QUERY, RESULT] = /** @type {const} */ ([0, 1, 2, 3]);
  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;

  /**
   * A page opened from a file can load a script, but cannot fetch one. They run in the order asked.
   * @type {(url: URL) => Promise<unknown>}
   */
  const load = (url) =>
    new Promise((onload, onerror) => {
      document.head.append(
        Object.assign(document.createElement("script"), { src: url, async: false, onload, onerror }),
      );
    });

  class Searcher extends EventTarget {
    /** @type {Search.Index | undefined} */
    #index;

    /** @param {URL} workerUrl */
    constructor(workerUrl) {
      super();
      /** @type {Search.LoadFromTheme} */
      this.loadFromTheme = (name) => load(new URL(`../lunr/min/lunr.${name}.min.js`, workerUrl));
    }

    /** @param {Search.Request} request */
    postMessage({ type, data }) {
      if (type === SETUP) this.#awaitReader(data);
      // The theme listens for an answer only once it has finished asking.
      if (type === QUERY) queueMicrotask(() => this.#answer(data));
    }

    /** @param {string} query */
    #answer(query) {
      const index = /** @type {Search.Index} */ (this.#index); // the theme asks nothing before READY
      this.#send(RESULT, dicebook.search.results(index, query));
    }

    /**
     * From a server, the theme sends its index on every page, but most readers never search.
     * @param {Search.Site} site
     */
    #awaitReader(site) {
      const box = /** @type {HTMLElement} */ (document.querySelector("[data-md-component=search-query]"));
      let isStarted = false;
      const start = async () => {
        if (isStarted) return;
        isStarted = true;
        try {
          await this.#start(site);
        } catch (error) {
          isStarted = false; // a phone that lost its signal tries again at the next key
          throw error;
        }
      };
      for (const type of ["focus", "input"]) box.addEventListener(type, start);
      if (document.activeElement === box) start();
    }

    /** @param {Search.Site} site */
    async #start({ config, docs }) {
      await Promise.all(PARTS.map((part) => load(new URL(`search-${part}.js`, here))));
      const language = await dicebook.search.languageOf(config.lang, this.loadFromTheme);
      this.#index = await dicebook.search.Index.of(docs, language, config.separator);
      this.#send(READY);
    }

    /** @type {(type: number, data?: Search.Results) => void} */
    #send(type, data) {
      this.dispatchEvent(new MessageEvent("message", { data: { type, data } }));
    }
  }

  // Zensical has the same Worker by name, but says other things to it.
  if (!document.querySelector("meta[name=generator][content*=zensical]")) {
    window.Worker = new Proxy(window.Worker, {
      construct: (Real, [url, ...options], target) =>
        THEMES_WORKER.test(url)
          ? new Searcher(new URL(url, location.href))
          : Reflect.construct(Real, [url, ...options], target),
    });
  }
})();
