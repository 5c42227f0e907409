// Drawing a roll: its dice, its working and its result.
(() => {
  "use strict";

  const { make, required } = dicebook;
  const { LIST, isFace, endingOf } = dicebook.working;
  const MOST_TOKENS = 200; // of one line, and
  const MOST_LINES = 12; // of one result: more would only bury it

  /** @type {Rolling.View["asText"]} */
  const asText = (value) => (typeof value === "number" ? String(value).replace("-", "−") : value);

  /** @type {(face: Rolling.Face, word: Translate) => HTMLElement} */
  const die = ({ die, face, mark }, word) => {
    const shown = die === "dF" ? ["−", "0", "+"][Number(face) + 1] : asText(face);
    const className = `db-die db-${die ? mark || "kept" : "drawn"}`;
    return make(mark === "dropped" ? "del" : "span", { className, title: die || word("exact odds") }, shown);
  };

  /** @type {(line: Rolling.Line, word: Translate, title?: string) => HTMLElement} */
  const line = ({ rolled, band }, word, title) => {
    const { working, operands, binding } = rolled;
    const ending = endingOf(rolled).replace(/-(?=\d)/g, "−");
    // A figure that was drawn, or that follows from other lines, is all there is to say.
    const isAlone = ending && !operands && !working.some((token) => isFace(token) && token.die);
    const tokens = isAlone ? [] : working.slice(0, MOST_TOKENS);
    return make(
      "span",
      { className: "db-line" },
      title ? make("i", {}, `${title} `) : "",
      ...tokens.map((token) => (isFace(token) ? die(token, word) : token)),
      working.length > MOST_TOKENS ? " …" : "",
      ending && !isAlone ? (binding === LIST ? " → " : " = ") : "",
      ending && make("b", {}, ending),
      band ? `: ${band}` : "",
    );
  };

  /**
   * Only a table within a table needs its title. A long roll loses its middle, as its end has the total.
   * @type {Rolling.View["workingOf"]}
   */
  const workingOf = (lines, word, hasTitles = false) => {
    const all = lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), null, lines[lines.length - 1]] : lines;
    const shown = all.map((each, at) => {
      if (!each) return "…";
      const title = (at && each.title) || (each.rolled.title && `${each.rolled.title}:`);
      return line(each, word, hasTitles ? title : "");
    });
    return make("span", { className: "db-working" }, ...shown.flatMap((each) => [each, " "]));
  };

  /**
   * A working as plain text, with its dice marked as the terminal marks them.
   * @type {Rolling.View["textOfWorking"]}
   */
  const textOfWorking = (working) => {
    const plain = /** @type {Element} */ (working.cloneNode(true));
    for (const face of plain.querySelectorAll("del")) face.textContent = `~${face.textContent}~`;
    for (const face of plain.querySelectorAll(".db-hit")) face.append("*");
    for (const face of plain.querySelectorAll(".db-miss")) face.append("†");
    return [...plain.children].map((each) => each.textContent).join("; ");
  };

  /**
   * The HTML was made and escaped when the site was built. `links` have the addresses.
   * @type {Rolling.View["resultOf"]}
   */
  const resultOf = (html, links) => {
    const element = make("span", { className: "db-result", innerHTML: html });
    for (const link of element.querySelectorAll("a[data-link]")) {
      const resolved = links[Number(required(link.dataset.link))]?.querySelector("a");
      if (!resolved) link.replaceWith(...link.childNodes);
      else if (link.textContent.startsWith("[[")) link.replaceWith(resolved.cloneNode(true));
      else link.setAttribute("href", resolved.href);
    }
    return element;
  };

  /** @type {Rolling.View["resultOfCells"]} */
  const resultOfCells = (cells) => {
    const copies = cells
      .filter((cell) => cell !== undefined)
      .filter((cell) => cell.textContent.trim() || cell.querySelector("img"))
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

  dicebook.view = { asText, workingOf, textOfWorking, resultOf, resultOfCells };
})();
