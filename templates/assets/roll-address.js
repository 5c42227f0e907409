// Keeping a panel's roll in the page's address, as the reader's choice and then each draw. So it is
// there after following a link and going Back, and it can be shared.
(() => {
  "use strict";

  const { address, Roll } = dicebook;
  const MOST_DRAWS = 300; // more would make an address that a server refuses

  /**
   * The roll that an address holds. Nothing, if its draws do not fit the plan.
   * @type {(plan: Plan, text: string) => Rolling.Roll | undefined}
   */
  function replayed(plan, text) {
    if (!/^-?\d{1,9}(_\d+)*$/.test(text)) return undefined;
    const [choice, ...draws] = text.split("_").map(Number);
    /** @type {(fits: (at: number) => boolean) => number} */
    const next = (fits) => {
      const at = draws.shift();
      if (at === undefined || !fits(at)) throw new RangeError();
      return at;
    };
    try {
      const roll = new Roll(plan, choice, {
        fair: (sides) => next((at) => at < sides),
        weighted: (weights) => next((at) => weights[at] > 0),
      });
      return draws.length ? undefined : roll;
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }

  /**
   * The panel must be on the page. Each roll of a generator is also a step in the browser's history.
   * @type {Dicebook["keepInAddress"]}
   */
  dicebook.keepInAddress = (panel, isGenerator = false) => {
    const { output, picker } = panel;
    let key = `roll.${panel.name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}`;
    while (document.getElementsByName(key).length) key += "-";
    output.name = key;
    /** @type {string | null | undefined} */
    let kept;

    panel.changed = ({ choice, draws }) => {
      kept = draws.length > MOST_DRAWS ? null : [choice, ...draws].join("_");
      address.write([[key, kept]], isGenerator && window === top);
    };
    const restore = () => {
      if (!output.isConnected || kept === address.read(key)) return;
      kept = address.read(key);
      const roll = replayed(panel.plan, kept ?? "");
      if (!roll) return panel.reset();
      if (picker) picker.value = String(roll.choice);
      picker?.dispatchEvent(new Event("change"));
      panel.show(roll);
    };
    restore();
    if (!isGenerator) return;
    if (kept) address.bringIntoView(output);
    addEventListener("popstate", restore);
    panel.copier.after(
      panel.copyButton("Copy link", () => Object.assign(address.withPicks([[key, kept ?? null]]), { hash: "" }).href),
    );
  };
})();
