// Playing a plan: a tree-walking interpreter, and the twin of rolling/player.py, where plan.py
// says what each step means. It touches no page.
(() => {
  "use strict";

  const { LIST, result, listed, sum, apply, operate, htmlOf } = dicebook.working;
  const { pool, total, members, replaced, setAside, only, keep, inOrder, count, largestSet } = dicebook.working;
  const MOST_THROWS = 100_000;

  /** @type {Dicebook["randomFrom"]} */
  const randomFrom = (uniform) => ({
    fair: (sides) => Math.floor(uniform() * sides),
    weighted(weights) {
      let left = this.fair(sum(weights));
      return weights.findIndex((weight) => (left -= weight) < 0);
    },
  });
  const MATH_RANDOM = randomFrom(() => Math.random());

  /** @type {(template: Plan.Template, holes: Rolling.Result[], read: (hole: Rolling.Result) => Plan.Plain) => string} */
  const filled = (template, holes, read) =>
    template.map((part) => (typeof part === "number" ? read(holes[part]) : part)).join("");

  /** @implements {Rolling.Operations} */
  class Player {
    serial = 0;
    /** @type {number[]} The position of each throw, from which the roll can be played again. */
    draws = [];
    /** @type {Record<number, Plan.Step>} Those of the rules that call themselves. */
    bodies = {};
    /** @type {Rolling.Line[]} */
    lines = [];

    /**
     * @param {Plan.Row[][]} tables
     * @param {Rolling.RandomSource} random
     */
    constructor(tables, random) {
      this.tables = tables;
      this.random = random;
    }

    /** @type {(step: Plan.Step, slots: Rolling.Slots) => Rolling.Played} */
    whole(step, slots) {
      this.lines = [];
      this.draws = [];
      return { rolled: this.noted(step, slots), lines: this.lines, draws: this.draws };
    }

    /** @type {(step: Plan.Step, slots: Rolling.Slots) => Rolling.Result} */
    play(step, slots) {
      return typeof step === "object" ? this.operate(step.op, step, slots) : result(step);
    }

    /**
     * Call the method that is named after the operation.
     * @template {keyof Plan.Operands} Name
     * @param {Name} name
     * @param {Plan.Operands[Name]} operands
     * @param {Rolling.Slots} slots
     */
    operate(name, operands, slots) {
      return /** @type {Rolling.Operations} */ (this)[name](operands, slots);
    }

    /**
     * Play a step whose working would otherwise be lost, and give that a line.
     * @type {(step: Plan.Step, slots: Rolling.Slots) => Rolling.Result}
     */
    noted(step, slots) {
      const rolled = this.play(step, slots);
      this.lines.push({ rolled });
      return rolled;
    }

    /** @type {(step: Plan.Step, slots: Rolling.Slots) => Plan.Plain} */
    value(step, slots) {
      const hasWorking = typeof step === "object" && step.op !== "Local";
      return (hasWorking ? this.noted(step, slots) : this.play(step, slots)).value;
    }

    /**
     * The value of a step that the compiler knows to be a number.
     * @type {(step: Plan.Step, slots: Rolling.Slots) => number}
     */
    number(step, slots) {
      return /** @type {number} */ (this.value(step, slots));
    }

    /** @type {(step: Plan.Step, slots: Rolling.Slots) => Rolling.Die[]} */
    dice(step, slots) {
      return members(this.play(step, slots));
    }

    /** @type {(value: Plan.Plain, test: Plan.Test | undefined, slots: Rolling.Slots) => boolean} */
    passes(value, test, slots) {
      return (test ?? []).some((span) => {
        const [low, high] = span.map((end) => (end === null ? null : this.value(end, slots)));
        if ([value, low, high].some((x) => typeof x === "string")) return value === low || (low ?? high) === null;
        return (low ?? value) <= value && value <= (high ?? value);
      });
    }

    /** @type {(at: number) => number} */
    drawn(at) {
      if (this.draws.push(at) > MOST_THROWS) throw new RangeError("This is too many dice.");
      return at;
    }

    /** @type {(die: string, face: Plan.Plain) => Rolling.Result} */
    thrown(die, face) {
      return result(face, [{ serial: ++this.serial, die, face }]);
    }

    /** @type {Rolling.Play<"Die">} */
    Die({ sides, faces, name }, slots) {
      const number = this.number(sides, slots);
      const at = this.drawn(this.random.fair(number));
      return this.thrown(name ?? `d${number}`, faces ? faces[at] : at + 1);
    }

    /** @type {Rolling.Play<"Digits">} */
    Digits({ count }, slots) {
      const dice = Array.from({ length: count }, () => this.Die({ sides: 6 }, slots));
      return result(Number(dice.map((die) => die.value).join("")), listed(dice, ""));
    }

    /** @type {Rolling.Play<"Odds">} */
    Odds({ weights, results, is_hidden }, slots) {
      const rolled = this.play(results[this.drawn(this.random.weighted(weights))], slots);
      return is_hidden ? rolled : { ...rolled, working: this.thrown("", rolled.value).working };
    }

    /** @type {Rolling.Play<"Again">} */
    Again({ die, test, once }, slots) {
      let rolled = this.play(die, slots);
      while (this.passes(rolled.value, test, slots)) {
        rolled = replaced(rolled, this.play(die, slots));
        if (once) break;
      }
      return rolled;
    }

    /** @type {Rolling.Play<"Explode">} */
    Explode({ die, test, kind, depth = Infinity }, slots) {
      const most = this.number(depth, slots);
      const chain = this.dice(die, slots);
      while (chain.length <= most && this.passes(chain[chain.length - 1].value, test, slots)) {
        chain.push(...this.dice(die, slots));
      }
      if (kind === "!p" && chain.length > 1) return apply("-", [pool(chain), result(chain.length - 1)]);
      return kind === "!" ? pool(chain) : total(pool(chain));
    }

    /** @type {Rolling.Play<"Clamp">} */
    Clamp({ dice, kind, limit }, slots) {
      const value = this.value(limit, slots);
      /** @type {(die: Rolling.Die) => boolean} */
      const stands = (die) => (kind === "min" ? die.value >= value : die.value <= value);
      return pool(
        this.dice(dice, slots).map((die) =>
          stands(die) ? die : { value, working: ["(", ...die.working, ` → ${value})`] },
        ),
      );
    }

    /** @type {Rolling.Play<"Throw">} */
    Throw({ count, die }, slots) {
      const again = () => this.play(die, slots);
      const rolls = Array.from({ length: this.number(count, slots) }, again);
      const thrown = pool(rolls.flatMap(members).map((each) => ({ ...each, again })));
      return rolls.length === 1 ? { ...thrown, working: rolls[0].working, binding: rolls[0].binding } : thrown;
    }

    /** @type {Rolling.Play<"Draw">} */
    Draw({ count, faces, copies, pulls }, slots) {
      const left = [...copies];
      return pool(
        Array.from({ length: this.number(count, slots) }, () => {
          const at = this.drawn(this.random.weighted(left.map((number, each) => number * pulls[each])));
          left[at] -= 1;
          return this.thrown("card", faces[at]);
        }),
      );
    }

    /** @type {Rolling.Play<"Hand">} */
    Hand({ start, stop, ...step }, slots) {
      return pool(this.dice(step.pool, slots).slice(start, stop));
    }

    /** @type {Rolling.Play<"Read">} */
    Read({ faces, values, ...step }, slots) {
      /** @type {(die: Rolling.Die) => Rolling.Die} */
      const read = (die) => ({ ...die, value: values[faces.indexOf(die.value)], shown: undefined });
      return pool(this.dice(step.pool, slots).map(read));
    }

    /** @type {Rolling.Play<"Tally">} */
    Tally({ names, totals, blank }, slots) {
      const counted = totals.map((step, at) => [names[at], this.play(step, slots).value]);
      return result(
        counted
          .filter(([, number]) => number)
          .map((pair) => pair.join(" "))
          .join(", ") || blank,
      );
    }

    /** @type {Rolling.Play<"Sorted">} */
    Sorted(step, slots) {
      return inOrder(this.dice(step.pool, slots));
    }

    /** @type {Rolling.Play<"Showing">} */
    Showing(step, slots) {
      return only(this.dice(step.pool, slots), (die) => this.passes(die.value, step.test, slots));
    }

    /** @type {Rolling.Play<"Join">} */
    Join({ parts }, slots) {
      return pool(parts.flatMap((part) => this.dice(part, slots).map((die) => ({ ...die }))));
    }

    /** @type {Rolling.Play<"Total">} */
    Total(step, slots) {
      return total(this.play(step.pool, slots));
    }

    /** @type {Rolling.Play<"Keep">} */
    Keep(step, slots) {
      return keep(this.dice(step.pool, slots), step.kind, this.number(step.number, slots));
    }

    /** @type {Rolling.Play<"Reroll">} */
    Reroll(step, slots) {
      /** @type {(die: Rolling.Die) => Rolling.Die} */
      const rerolled = (die) => {
        if (die.isDropped || !this.passes(die.value, step.test, slots)) return die;
        // The compiler rerolls only the dice of a Throw.
        const { again } = /** @type {Required<Rolling.Die>} */ (die);
        const fresh = again();
        return { ...die, ...replaced(die, fresh), shown: fresh.shown };
      };
      return pool(this.dice(step.pool, slots).map(rerolled));
    }

    /** @type {Rolling.Play<"Count">} */
    Count({ test, fails, ...step }, slots) {
      /** @type {(face: Plan.Plain) => number} */
      const score = (face) => Number(!test || this.passes(face, test, slots)) - Number(this.passes(face, fails, slots));
      return count(this.dice(step.pool, slots), score);
    }

    /** @type {Rolling.Play<"LargestSet">} */
    LargestSet(step, slots) {
      return largestSet(this.dice(step.pool, slots));
    }

    /** @type {Rolling.Play<"Apply">} */
    Apply({ sign, operands }, slots) {
      const totals = operands.map((operand) => total(this.play(operand, slots)));
      return operate(sign, totals, this.lines);
    }

    /** @type {Rolling.Play<"Named">} */
    Named({ value, title, figure }, slots) {
      const rolled = { ...this.play(value, slots) };
      rolled.title ||= title;
      if (!figure) return rolled;
      if (rolled.dice?.length) Object.assign(rolled, { working: listed(rolled.dice), binding: LIST });
      rolled.figure = figure[Number(rolled.value === 1)].replace("#", () => String(rolled.value));
      return rolled;
    }

    /** @type {Rolling.Play<"Call">} */
    Call({ slot, body = this.bodies[slot], ...step }, slots) {
      this.bodies[slot] = body;
      const given = step.arguments.map((each, at) => [slot + 1 + at, result(this.noted(each, slots).value)]);
      return this.play(body, Object.fromEntries(given));
    }

    /** @type {Rolling.Play<"Let">} */
    Let({ slot, value, body }, slots) {
      return this.play(body, { ...slots, [slot]: this.noted(value, slots) });
    }

    /** @type {Rolling.Play<"Local">} */
    Local({ slot }, slots) {
      return slots[slot];
    }

    /** @type {Rolling.Play<"Repeat">} */
    Repeat({ slot, value, test }, slots) {
      const rolls = [this.play(value, slots)];
      while (this.value(test, { ...slots, [slot]: rolls[rolls.length - 1] })) rolls.push(this.play(value, slots));
      return total(rolls.length > 1 ? pool(rolls.flatMap((rolled) => members(total(rolled)))) : rolls[0]);
    }

    /** @type {Rolling.Play<"Given">} */
    Given({ values, test, body, ...step }, slots) {
      const inner = { ...slots };
      for (;;) {
        const start = this.lines.length;
        for (const [at, slot] of step.slots.entries()) inner[slot] = this.noted(values[at], inner);
        const lines = this.lines.slice(start);
        if (this.value(test, inner)) return this.play(body, inner);
        this.lines.splice(start, Infinity, ...lines.map((line) => ({ ...line, rolled: setAside(line.rolled) })));
      }
    }

    /** @type {Rolling.Play<"Case">} */
    Case({ selector, keys, steps }, slots) {
      const key = this.value(selector, slots);
      if (!keys.includes(key)) throw new RangeError(`This has no result for a roll of ${key}.`);
      return this.play(steps[keys.indexOf(key)], slots);
    }

    /**
     * The result remembers its outermost row, for the page to light.
     * @type {Rolling.Play<"Lookup">}
     */
    Lookup({ value, rows, title }, slots) {
      const rolled = this.play(value, slots);
      const table = typeof rows === "number" ? this.tables[rows] : rows;
      const row = table.findIndex(([test]) => this.passes(rolled.value, test, slots));
      if (row < 0) throw new RangeError(`No band holds ${rolled.value}.`);
      const [, band, step] = table[row];
      this.lines.push({ rolled: { ...total(rolled), title: "" }, band, title });
      return { ...this.play(step, slots), row };
    }

    /** @type {Rolling.Play<"Text">} */
    Text({ shown, holes = [], label = shown }, slots) {
      const rolls = holes.map((hole) => this.noted(hole, slots));
      return { ...result(filled(label, rolls, (rolled) => rolled.value)), shown: filled(shown, rolls, htmlOf) };
    }
  }

  // One roll of a whole plan, any field of which can then be rolled again.
  class Roll {
    /** @type {Map<number, Plan.Shared & Rolling.Played>} */
    values = new Map();
    /** @type {(Plan.Field & Rolling.Played)[]} */
    played = [];

    /** @param {Plan} plan */
    constructor(plan, choice = 0, random = MATH_RANDOM) {
      this.plan = plan;
      this.choice = choice;
      this.player = new Player(plan.tables ?? [], random);
      /** @type {Rolling.Slots} */
      this.slots = { 0: result(choice) };
      this.redo(() => true);
      this.player.random = MATH_RANDOM; // for any reroll
    }

    // A reroll takes the place of the draws that it replaces, so these give the roll as it now stands.
    get draws() {
      return [...this.values.values(), ...this.played].flatMap((part) => part.draws);
    }

    /**
     * Roll whatever is chosen, and whatever reads a value that has been. Gives the fields' positions.
     * @type {(isChosen: (part: Plan.Part) => boolean) => number[]}
     */
    redo(isChosen) {
      /** @type {Set<number>} */
      const changed = new Set();
      /** @type {number[]} */
      const redone = [];
      /** @param {Plan.Part} part */
      const isDue = (part) => isChosen(part) || part.reads?.some((slot) => changed.has(slot));
      for (const value of this.plan.values ?? []) {
        if (!isDue(value)) continue;
        const played = { ...value, ...this.player.whole(value.step, this.slots) };
        this.values.set(value.slot, played);
        this.slots[value.slot] = played.rolled;
        changed.add(value.slot);
      }
      this.plan.fields.forEach((field, at) => {
        if (!isDue(field)) return;
        this.played[at] = { ...field, ...this.player.whole(field.step, this.slots) };
        redone.push(at);
      });
      return redone;
    }

    /**
     * A field rolls its own dice and the values that it prints. With no dice, it rolls all that it reads.
     * @type {Rolling.Roll["reroll"]}
     */
    reroll(at) {
      /** @type {(slot: number) => Plan.Part & Rolling.Played} */
      const valueIn = (slot) => /** @type {Plan.Shared & Rolling.Played} */ (this.values.get(slot));
      /** @type {(part: Plan.Part & Rolling.Played) => Plan.Step[]} */
      const sources = ({ draws, step, reads = [], rerolls = [] }) => [
        step,
        ...(draws.length ? rerolls : reads).map(valueIn).flatMap(sources),
      ];
      const steps = new Set(sources(this.played[at]));
      return this.redo((part) => steps.has(part.step));
    }

    // A shared value's lines go with a field that reads it: if possible, one that rolls it again.
    get fields() {
      const unshown = new Map(this.values);
      /** @type {(part: Plan.Part & Rolling.Played) => Rolling.Line[]} */
      const linesOf = ({ reads = [], lines }) => [...reads.flatMap(taken), ...lines];
      /** @type {(slot: number) => Rolling.Line[]} */
      const taken = (slot) => {
        const value = unshown.get(slot);
        unshown.delete(slot);
        return value ? linesOf(value) : [];
      };
      const fields = this.played.map((field) => ({ ...field, html: htmlOf(field.rolled) }));
      /** @type {(field: Rolling.Field) => number} */
      const onlyBorrows = ({ draws, rerolls }) => Number(draws.length > 0 && !rerolls);
      /** @type {Set<number>} */
      const shown = new Set();
      for (const field of [...fields].sort((a, b) => onlyBorrows(a) - onlyBorrows(b))) {
        field.lines = dicebook.explained(linesOf(field), shown);
      }
      return fields;
    }
  }

  Object.assign(dicebook, { Roll, randomFrom });
})();
