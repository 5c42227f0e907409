// Puts our search behind the theme's search box. The theme sends its index and each query to a
// Worker, and draws what comes back; this answers in that Worker's place. It must run before the
// theme's script, and loads the rest only when a reader starts to search.
(() => {
  "use strict";

  const PARTS = ["words", "language", "passages", "index", "ranking", "results"];
  const THEMES_WORKER = /\/workers\/search\.\w+\.min\.js$/;
  const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3];
  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;

  // A page opened from a file can load a script, but cannot fetch one. They run in the order asked.
  const load = (url) =>
    new Promise((onload, onerror) => {
      document.head.append(
        Object.assign(document.createElement("script"), { src: url, async: false, onload, onerror }),
      );
    });

  class Searcher extends EventTarget {
    /** @type {string} */
    #latest;
    #setup;
    #index;

    constructor(workerUrl) {
      super();
      this.loadFromTheme = (name) => load(new URL(`../lunr/min/lunr.${name}.min.js`, workerUrl));
    }

    async postMessage({ type, data }) {
      if (type === SETUP) {
        this.#setup = data;
        // The theme listens only once it has finished speaking.
        setTimeout(() => this.#send(READY));
        // A large site takes a moment, which is best spent while the reader types.
        const box = document.querySelector("[data-md-component=search-query]");
        box?.addEventListener("focus", () => this.#ready(), { once: true });
        if (box?.matches(":focus")) this.#ready();
      } else if (type === QUERY) {
        this.#latest = data;
        const index = data.trim() ? await this.#ready() : null;
        if (data === this.#latest) this.#send(RESULT, index ? dicebook.search.results(index, data) : { items: [] });
      }
    }

    #ready() {
      this.#index ??= this.#indexed();
      return this.#index;
    }

    async #indexed() {
      const { config, docs } = this.#setup;
      try {
        await Promise.all(PARTS.map((part) => load(new URL(`search-${part}.js`, here))));
      } catch (error) {
        this.#index = null; // a phone that lost its signal tries again at the next key
        throw error;
      }
      const language = await dicebook.search.languageOf(config.lang, this.loadFromTheme);
      return dicebook.search.Index.of(docs, language, config.separator);
    }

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
