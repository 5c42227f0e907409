// Drawing a roll: its dice, its working and its result.
(() => {
  "use strict";

  const {
    make,
    working: { LIST, TEST },
  } = dicebook;
  const MOST_TOKENS = 200; // of one line, and
  const MOST_LINES = 12; // of one result: more would only bury it

  const asText = (value) => (typeof value === "number" ? String(value).replace("-", "−") : value);

  const die = ({ die, face, mark }, word) => {
    const shown = die === "dF" ? ["−", "0", "+"][face + 1] : asText(face);
    const className = `db-die db-${die ? mark || "kept" : "drawn"}`;
    return make(mark === "dropped" ? "del" : "span", { className, title: die || word("exact odds") }, shown);
  };

  const ending = ({ value, working, binding }, word) => {
    const after = (sign, text) => [sign, make("b", {}, text)];
    if (binding === TEST) return after(": ", word(value ? "yes" : "no"));
    if (binding === LIST) return typeof value === "number" ? after(" → ", asText(value)) : [];
    return working.map((token) => token.face ?? token).join("") !== String(value) ? after(" = ", asText(value)) : [];
  };

  const line = ({ rolled, band, title }, word) => {
    const tokens = rolled.working.slice(0, MOST_TOKENS).map((token) => (token.serial ? die(token, word) : token));
    return make(
      "span",
      { className: "db-line" },
      title ? make("i", {}, `${title} `) : "",
      ...tokens,
      rolled.working.length > MOST_TOKENS ? " …" : "",
      ...ending(rolled, word),
      band ? `: ${band}` : "",
    );
  };

  // Only a table within a table needs its title.
  const workingOf = (lines, word, hasTitles = false) => {
    const shown = lines
      .slice(0, MOST_LINES)
      .map((each, at) => line(at && hasTitles ? each : { ...each, title: "" }, word));
    return make(
      "span",
      { className: "db-working" },
      ...shown.flatMap((each) => [each, " "]),
      lines.length > MOST_LINES ? "…" : "",
    );
  };

  // The HTML was made and escaped when the site was built. `links` have the addresses.
  const resultOf = (html, links) => {
    const element = make("span", { className: "db-result", innerHTML: html });
    for (const link of element.querySelectorAll("a[data-link]")) {
      const resolved = links[link.dataset.link]?.querySelector("a");
      if (!resolved) link.replaceWith(...link.childNodes);
      else if (link.textContent.startsWith("[[")) link.replaceWith(resolved.cloneNode(true));
      else link.setAttribute("href", resolved.href);
    }
    return element;
  };

  const resultOfCells = (cells) => {
    const copies = cells
      .filter((cell) => cell?.textContent.trim() || cell?.querySelector("img"))
      .map((cell) => cell.cloneNode(true));
    const element = make(
      "span",
      { className: "db-result" },
      ...copies.flatMap((copy) => [" — ", ...copy.childNodes]).slice(1),
    );
    for (const old of element.querySelectorAll("output, .db-rolls")) old.remove();
    for (const named of element.querySelectorAll("[id]")) named.removeAttribute("id");
    return element;
  };

  dicebook.view = { asText, workingOf, resultOf, resultOfCells };
})();
