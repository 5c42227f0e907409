// Playing a plan: a tree-walking interpreter, and the twin of rolling/player.py, where plan.py
// says what each step means. It touches no page.
(() => {
  "use strict";

  const { result, joined, sum, apply, withoutRepeats } = dicebook.working;
  const { pool, total, members, replaced, dropped, only, keep, inOrder, count, largestSet } = dicebook.working;
  const MOST_THROWS = 100_000;

  const randomLuck = {
    fair: (sides) => Math.floor(Math.random() * sides),
    weighted(weights) {
      let left = this.fair(sum(weights));
      return weights.findIndex((weight) => (left -= weight) < 0);
    },
  };

  const htmlOf = ({ shown, value }) => shown ?? String(value).replace(/[&<]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const filled = (template, holes, read) =>
    template.map((part) => (typeof part === "number" ? read(holes[part]) : part)).join("");

  class Player {
    serial = 0;
    throws = 0;
    lines = [];

    constructor(tables, luck) {
      this.tables = tables;
      this.luck = luck;
    }

    whole(step, slots) {
      [this.lines, this.throws] = [[], 0];
      return { rolled: this.noted(step, slots), lines: this.lines, hasOwnDice: this.throws > 0 };
    }

    play(step, slots) {
      return step.op ? this[step.op](step, slots) : result(step);
    }

    // Play a step whose working would otherwise be lost, and give that a line.
    noted(step, slots) {
      const rolled = this.play(step, slots);
      this.lines.push({ rolled });
      return rolled;
    }

    value(step, slots) {
      return (step.op && step.op !== "Local" ? this.noted(step, slots) : this.play(step, slots)).value;
    }

    dice(step, slots) {
      return members(this.play(step, slots));
    }

    passes(value, test, slots) {
      return (test ?? []).some((span) => {
        const [low, high] = span.map((end) => (end === null ? null : this.value(end, slots)));
        if ([value, low, high].some((x) => typeof x === "string")) return value === low || (low ?? high) === null;
        return (low ?? value) <= value && value <= (high ?? value);
      });
    }

    thrown(die, face) {
      if (++this.throws > MOST_THROWS) throw new RangeError("This is too many dice.");
      return result(face, [{ serial: ++this.serial, die, face }]);
    }

    Die({ sides, faces = null, name = null }, slots) {
      const number = this.value(sides, slots);
      const at = this.luck.fair(number);
      return this.thrown(name ?? `d${number}`, faces ? faces[at] : at + 1);
    }

    Digits({ count }, slots) {
      const dice = Array.from({ length: count }, () => this.Die({ sides: 6 }, slots));
      return result(
        Number(dice.map((die) => die.value).join("")),
        joined(
          dice.map((die) => die.working),
          "",
        ),
      );
    }

    Odds({ weights, results }, slots) {
      const rolled = this.play(results[this.luck.weighted(weights)], slots);
      return { ...rolled, working: this.thrown("", rolled.value).working };
    }

    Again({ die, test, once }, slots) {
      let rolled = this.play(die, slots);
      while (this.passes(rolled.value, test, slots)) {
        rolled = replaced(rolled, this.play(die, slots));
        if (once) break;
      }
      return rolled;
    }

    Explode({ die, test, kind, depth = Infinity }, slots) {
      const [most, chain] = [this.value(depth, slots), this.dice(die, slots)];
      while (chain.length <= most && this.passes(chain.at(-1).value, test, slots)) chain.push(...this.dice(die, slots));
      if (kind === "!p" && chain.length > 1) return apply("-", [pool(chain), result(chain.length - 1)]);
      return kind === "!" ? pool(chain) : total(pool(chain));
    }

    Clamp({ dice, kind, limit }, slots) {
      const value = this.value(limit, slots);
      const stands = (die) => (kind === "min" ? die.value >= value : die.value <= value);
      return pool(
        this.dice(dice, slots).map((die) =>
          stands(die) ? die : { value, working: ["(", ...die.working, ` → ${value})`] },
        ),
      );
    }

    Throw({ count, die }, slots) {
      const again = () => this.play(die, slots);
      const dice = Array.from({ length: this.value(count, slots) }, () => members(again())).flat();
      return pool(dice.map((each) => ({ ...each, again })));
    }

    Draw({ count, faces, copies, pulls }, slots) {
      const left = [...copies];
      return pool(
        Array.from({ length: this.value(count, slots) }, () => {
          const at = this.luck.weighted(left.map((number, each) => number * pulls[each]));
          left[at] -= 1;
          return this.thrown("card", faces[at]);
        }),
      );
    }

    Hand({ start, stop, ...step }, slots) {
      return pool(this.dice(step.pool, slots).slice(start, stop));
    }

    Read({ faces, values, ...step }, slots) {
      return pool(this.dice(step.pool, slots).map((die) => ({ ...die, value: values[faces.indexOf(die.value)] })));
    }

    Tally({ names, totals, blank }, slots) {
      const counted = totals.map((step, at) => [names[at], this.play(step, slots).value]);
      return result(
        counted
          .filter(([, number]) => number)
          .map((pair) => pair.join(" "))
          .join(", ") || blank,
      );
    }

    Sorted(step, slots) {
      return inOrder(this.dice(step.pool, slots));
    }

    Showing(step, slots) {
      return only(this.dice(step.pool, slots), (die) => this.passes(die.value, step.test, slots));
    }

    Join({ parts }, slots) {
      return pool(parts.flatMap((part) => this.dice(part, slots).map((die) => ({ ...die }))));
    }

    Total(step, slots) {
      return total(this.play(step.pool, slots));
    }

    Keep(step, slots) {
      return keep(this.dice(step.pool, slots), step.kind, this.value(step.number, slots));
    }

    Reroll(step, slots) {
      const stays = (die) => die.isDropped || !this.passes(die.value, step.test, slots);
      return pool(
        this.dice(step.pool, slots).map((die) => (stays(die) ? die : { ...die, ...replaced(die, die.again()) })),
      );
    }

    Count({ test, fails, ...step }, slots) {
      const score = (face) => (!test || this.passes(face, test, slots)) - this.passes(face, fails, slots);
      return count(this.dice(step.pool, slots), score);
    }

    LargestSet(step, slots) {
      return largestSet(this.dice(step.pool, slots));
    }

    Apply({ sign, operands }, slots) {
      return apply(
        sign,
        operands.map((operand) => this.play(operand, slots)),
      );
    }

    Let({ slot, value, body }, slots) {
      return this.play(body, { ...slots, [slot]: this.noted(value, slots) });
    }

    Local({ slot }, slots) {
      return slots[slot];
    }

    Repeat({ slot, value, test }, slots) {
      const rolls = [this.play(value, slots)];
      while (this.value(test, { ...slots, [slot]: rolls.at(-1) })) rolls.push(this.play(value, slots));
      return total(pool(rolls.flatMap((rolled) => members(total(rolled)))));
    }

    Given({ values, test, body, ...step }, slots) {
      const [inner, start] = [{ ...slots }, this.lines.length];
      for (;;) {
        for (const [at, slot] of step.slots.entries()) inner[slot] = this.noted(values[at], inner);
        if (this.value(test, inner)) return this.play(body, inner);
        for (const line of this.lines.slice(start)) line.rolled = dropped(line.rolled);
      }
    }

    Case({ selector, keys, steps }, slots) {
      const key = this.value(selector, slots);
      if (!keys.includes(key)) throw new RangeError(`This has no result for a roll of ${key}.`);
      return this.play(steps[keys.indexOf(key)], slots);
    }

    // The result remembers its outermost row, for the page to light.
    Lookup({ value, rows, title }, slots) {
      const [rolled, table] = [this.play(value, slots), this.tables?.[rows] ?? rows];
      const row = table.findIndex(([test]) => this.passes(rolled.value, test, slots));
      if (row < 0) throw new RangeError(`No band holds ${rolled.value}.`);
      const [, band, step] = table[row];
      this.lines.push({ rolled, band, title });
      return { ...this.play(step, slots), row };
    }

    Text({ shown, holes = [], label = shown }, slots) {
      const rolls = holes.map((hole) => this.noted(hole, slots));
      return { ...result(filled(label, rolls, (rolled) => rolled.value)), shown: filled(shown, rolls, htmlOf) };
    }
  }

  // One roll of a whole plan, any field of which can then be rolled again.
  class Roll {
    constructor(plan, choice = 0, luck = randomLuck) {
      this.plan = plan;
      this.player = new Player(plan.tables, luck);
      this.slots = { 0: result(choice) };
      this.values = new Map();
      this.played = [];
      this.redo(() => true);
    }

    // Roll whatever is chosen, and whatever reads a value that has been. Gives the fields' positions.
    redo(isChosen) {
      const [changed, redone] = [new Set(), []];
      const isDue = (part) => isChosen(part) || part.reads?.some((slot) => changed.has(slot));
      for (const value of this.plan.values ?? []) {
        if (!isDue(value)) continue;
        this.values.set(value.slot, { ...value, ...this.player.whole(value.step, this.slots) });
        this.slots[value.slot] = this.values.get(value.slot).rolled;
        changed.add(value.slot);
      }
      this.plan.fields.forEach((field, at) => {
        if (!isDue(field)) return;
        this.played[at] = { ...field, ...this.player.whole(field.step, this.slots) };
        redone.push(at);
      });
      return redone;
    }

    // A field with no dice of its own can only change with the values that it reads.
    reroll(at) {
      const sources = ({ hasOwnDice, step, reads = [] }) =>
        hasOwnDice ? [step] : reads.flatMap((slot) => sources(this.values.get(slot)));
      const steps = new Set(sources(this.played[at]));
      return this.redo((part) => steps.has(part.step));
    }

    // A shared value's lines go with a field that reads it: if possible, one with no dice of its own.
    get fields() {
      const unshown = new Map(this.values);
      const linesOf = ({ reads = [], lines }) => [...reads.flatMap(taken), ...lines];
      const taken = (slot) => {
        const value = unshown.get(slot);
        return unshown.delete(slot) ? linesOf(value) : [];
      };
      const fields = this.played.map((field) => ({ ...field, html: htmlOf(field.rolled) }));
      for (const field of [...fields].sort((a, b) => a.hasOwnDice - b.hasOwnDice)) {
        field.lines = withoutRepeats(linesOf(field));
      }
      return fields;
    }
  }

  dicebook.Roll = Roll;
})();
