// A switch between variants: one version of something is shown, and the others are hidden.
(() => {
  "use strict";

  const { make, required, forEvery, address } = dicebook;
  let switchesMade = 0;

  /** @type {(version: Element) => (HTMLInputElement | HTMLSelectElement)[]} */
  const controlsOf = (version) => [
    .../** @type {NodeListOf<HTMLInputElement>} */ (version.querySelectorAll("input, select")),
  ];

  /**
   * Give the next version what the reader has typed or picked in the last, so that they can compare.
   * `edited` has the places of the controls that they used, with the latest last.
   * @type {(from: Element, to: Element, edited: Set<number>) => void}
   */
  function carryOver(from, to, edited) {
    const [olds, news] = [from, to].map(controlsOf);
    if (olds.length !== news.length) return;
    /** @param {number} at */
    const copy = (at) => {
      const before = news[at].value;
      news[at].value = olds[at].value;
      if (news[at].value !== olds[at].value) news[at].value = before; // a menu that lacks this choice
    };
    if (edited.size) for (const at of olds.keys()) copy(at);
    for (const at of [...edited]) {
      copy(at);
      for (const type of ["input", "change"]) news[at].dispatchEvent(new Event(type, { bubbles: true }));
    }
  }

  /** @param {HTMLElement} element */
  function addSwitch(element) {
    const versions = [...element.querySelectorAll(":scope > .db-version")];
    const key = `rules.${element.dataset.name}`;
    switchesMade += 1;
    const name = `db-switch-${switchesMade}`;
    /** @type {Set<number>} */
    const edited = new Set();
    let shown = versions[0];
    element.addEventListener("input", ({ target }) => {
      const at = controlsOf(shown).indexOf(/** @type {HTMLInputElement} */ (target));
      edited.delete(at);
      if (at >= 0) edited.add(at);
    });
    /** @param {number} picked */
    const show = (picked) => {
      carryOver(shown, versions[picked], edited);
      shown = versions[picked];
      versions.forEach((version, at) => {
        version.classList.toggle("db-unpicked", at !== picked);
        radios[at].checked = at === picked;
      });
    };
    const radios = versions.map(({ dataset: { variant } }, at) => {
      const onchange = () => {
        show(at);
        address.write([[key, variant || null]]);
      };
      return make("input", { type: "radio", name, value: variant, onchange });
    });
    const labels = versions.map((version, at) =>
      make("label", {}, radios[at], required(version.querySelector(".db-version-name")).textContent),
    );
    element.prepend(make("fieldset", {}, make("legend", {}, required(element.dataset.label)), ...labels));

    const shared = versions.findIndex(({ dataset }) => dataset.variant === address.read(key));
    show(Math.max(0, shared));
    if (shared > 0) address.bringIntoView(element);

    // A card's heading is in every version, and the page's contents should list it once.
    for (const heading of element.querySelectorAll(".db-version ~ .db-version [id]")) {
      for (const link of document.querySelectorAll(".md-nav__link")) {
        if (link.getAttribute("href")?.endsWith(`#${heading.id}`)) required(link.closest("li")).remove();
      }
    }
  }

  forEvery(".db-switch", addSwitch);
})();
