// A reader's picks, kept in the page's address so that it can be shared. They are in the query,
// since the theme rewrites the fragment as the page scrolls.
(() => {
  "use strict";

  /** @type {Dicebook["address"]["read"]} */
  const read = (key) => new URLSearchParams(location.search).get(key);

  /** @type {Dicebook["address"]["withPicks"]} */
  const withPicks = (picks) => {
    const url = new URL(location.href);
    for (const [key, value] of picks) {
      if (value === null) url.searchParams.delete(key);
      else url.searchParams.set(key, value);
    }
    return url;
  };

  /** @type {Dicebook["address"]["write"]} */
  const write = (picks, isNewStep) => {
    try {
      history[isNewStep ? "pushState" : "replaceState"](history.state, "", withPicks(picks));
    } catch (error) {
      // A browser may refuse this for a file, or when it is asked many times a second.
      if (!(error instanceof DOMException)) throw error;
    }
  };

  // Whoever follows a shared address is brought to the first thing that it has picks for.
  let shownAt = "";
  /** @type {Dicebook["address"]["bringIntoView"]} */
  const bringIntoView = (element) => {
    if (location.hash || shownAt === location.pathname) return;
    shownAt = location.pathname;
    element.scrollIntoView();
  };

  dicebook.address = { read, withPicks, write, bringIntoView };
})();
