// A calculator's Roll button, which rolls for whatever is picked.
(() => {
  "use strict";

  const { make, RollPanel, view } = dicebook;
  const { TEST } = dicebook.working;

  // A plan with the picked numbers in the slots that were left for them, counting from 1.
  const filledIn = (plan, numbers) =>
    JSON.parse(JSON.stringify(plan), (_, step) =>
      step?.op === "Local" && step.slot <= numbers.length ? numbers[step.slot - 1] : step,
    );

  class CalculatorRoll extends RollPanel {
    // `planNow` promises the plan for the picks, or nothing if it cannot be had.
    constructor({ isTest }, words, planNow) {
      super({ words }, {});
      this.planNow = planNow;
      this.isTest = isTest;
      this.source.resultOf = (field) =>
        isTest && typeof field.rolled.value === "number" ? this.verdict(field.rolled) : view.resultOf(field.html, []);
    }

    // A comparison of dice already ends in its yes or no.
    verdict({ value, binding, working }) {
      const hidden = binding === TEST && working.some((token) => token.serial);
      return make("span", { className: "db-result", hidden }, this.word(value ? "yes" : "no"));
    }

    async roll() {
      const plan = await this.planNow();
      if (!plan) return;
      this.plan = plan;
      super.roll();
    }

    // A test's own value is 1 or 0, which would pass for a total in the history, or for a die.
    draw(fresh) {
      super.draw(fresh);
      if (this.isTest) this.output.querySelector(".db-line:last-child > .db-drawn:only-child")?.remove();
      this.summary = this.output.querySelector(".db-result").textContent;
    }

    // A roll for other picks would be mistaken for one with these.
    clear() {
      this.output.replaceChildren();
      this.history.replaceChildren();
      this.copier.hidden = true;
      this.summary = "";
      this.count = 0;
    }
  }

  Object.assign(dicebook, { CalculatorRoll, filledIn });
})();
