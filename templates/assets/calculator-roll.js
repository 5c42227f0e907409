// A calculator's Roll button, which rolls for whatever is picked.
(() => {
  "use strict";

  const { make, RollPanel, view } = dicebook;
  const { isFace } = dicebook.working;

  /**
   * A plan with the picked numbers in the slots that were left for them, counting from 1.
   * @type {Dicebook["filledIn"]}
   */
  const filledIn = (plan, numbers) =>
    JSON.parse(JSON.stringify(plan), (_, step) =>
      step?.op === "Local" && step.slot <= numbers.length ? numbers[step.slot - 1] : step,
    );

  class CalculatorRoll extends RollPanel {
    /**
     * @param {Calculators.Roll} roll
     * @param {Words} words
     * @param {() => Promise<Plan | null>} planNow The plan for the picks, or null if it cannot be had.
     */
    constructor({ inputs, slots }, words, planNow) {
      super({ fields: [], words }, { resultOf: (field) => this.resultOf(field) });
      this.planNow = planNow;
      this.read = [...inputs, ...slots];
    }

    get pickers() {
      const controls = this.output.closest(".db-calculator")?.querySelectorAll(".db-inputs :is(select, input)") ?? [];
      return /** @type {HTMLSelectElement[]} */ ([...controls].filter((_, at) => this.read.includes(at)));
    }

    /**
     * A last line with no dice of its own is said as the result, and so is taken from the working.
     * @type {(field: Rolling.Field) => HTMLElement}
     */
    resultOf({ rolled, html, lines, is_question }) {
      const { value, working, operands, figure } = rolled;
      const hasDice = operands || working.some((token) => isFace(token) && token.die);
      if (!hasDice && lines.at(-1)?.rolled.working === working) lines.pop();
      const answer = is_question && typeof value === "number" && this.word(value ? "yes" : "no");
      const text = answer || (!hasDice && figure);
      return text ? make("span", { className: "db-result" }, text) : view.resultOf(html, []);
    }

    async roll() {
      const plan = await this.planNow();
      if (!plan) return;
      this.plan = plan;
      super.roll();
    }
  }

  dicebook.CalculatorRoll = CalculatorRoll;
  dicebook.filledIn = filledIn;
})();
