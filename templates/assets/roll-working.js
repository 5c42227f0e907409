// The working of a roll: its dice as they fell, and the arithmetic between them. The twin of
// rolling/working.py, steps/pools.py and steps/arithmetic.py.
(() => {
  "use strict";

  // How tightly a working holds together, which says where it needs brackets.
  const [LIST, KEPT, SUM, PRODUCT, ATOM] = [0, 1, 2, 3, 4];

  /** @type {Rolling.Arithmetic["isFace"]} */
  const isFace = (token) => typeof token !== "string";

  /** @type {Rolling.Arithmetic["result"]} */
  const result = (value, working = [String(value)], binding = ATOM) => ({ value, working, binding });

  /**
   * A result's working, in brackets if it binds less tightly than `least`.
   * @type {(rolled: Rolling.Result, least: number) => Rolling.Working}
   */
  const within = ({ working, binding }, least) => (binding >= least ? working : ["(", ...working, ")"]);

  /** @type {Rolling.Arithmetic["listed"]} */
  const listed = (dice, between = ", ") =>
    dice.length ? dice.flatMap((die) => [between, ...die.working]).slice(1) : ["0"];

  /** @type {Rolling.Arithmetic["endingOf"]} */
  const endingOf = ({ figure, value, working, binding }) => {
    if (figure !== undefined) return figure;
    if (binding === LIST) return typeof value === "number" ? String(value) : "";
    const written = working.map((token) => (isFace(token) ? token.face : token)).join("");
    return written === String(value) ? "" : String(value);
  };

  /** @type {(working: Rolling.Working, mark: string) => Rolling.Working} */
  const marked = (working, mark) =>
    working.map((token) => (isFace(token) && token.mark !== "dropped" ? { ...token, mark } : token));

  /** @type {Rolling.Arithmetic["sum"]} */
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

  /** @type {Rolling.Arithmetic["htmlOf"]} */
  const htmlOf = ({ shown, value }) => shown ?? String(value).replace(/[&<]/g, (mark) => `&#${mark.charCodeAt(0)};`);

  /**
   * A table's results as a reader sees them, with their own dice rolled. Nothing for other dice.
   * @type {(dice: Rolling.Die[]) => string | undefined}
   */
  const shownOf = (dice) => {
    const kept = dice.filter((die) => !die.isDropped);
    if (kept.every((die) => die.shown === undefined)) return undefined;
    return kept.map(htmlOf).join(kept.some((die) => String(die.value).includes(",")) ? " · " : ", ");
  };

  /**
   * A pool is worth its total; one of labels reads as a list of them.
   * @type {Rolling.Arithmetic["pool"]}
   */
  const pool = (dice) => {
    const values = dice.filter((die) => !die.isDropped).map((die) => die.value);
    const [value, between, binding] = values.every(Number.isInteger)
      ? [sum(/** @type {number[]} */ (values)), " + ", values.length === dice.length ? SUM : KEPT]
      : [values.join(", "), ", ", LIST];
    const working = listed(dice, between);
    return { ...result(value, working, dice.length > 1 ? binding : ATOM), dice, shown: shownOf(dice) };
  };

  /** @type {Rolling.Arithmetic["total"]} */
  const total = (rolled) => ({ ...rolled, dice: null });

  /** @type {Rolling.Arithmetic["members"]} */
  const members = (rolled) =>
    rolled.dice ?? [{ value: rolled.value, working: within(rolled, ATOM), shown: rolled.shown }];

  /** @type {Rolling.Arithmetic["replaced"]} */
  const replaced = (old, fresh) =>
    result(fresh.value, [...marked(old.working, "dropped"), " ", ...within(fresh, ATOM)]);

  /** @type {(die: Rolling.Die) => Rolling.Die} */
  const dropped = (die) => ({ ...die, working: marked(die.working, "dropped"), isDropped: true });

  /** @type {Rolling.Arithmetic["setAside"]} */
  const setAside = (rolled) => ({
    ...rolled,
    working: marked(rolled.working, "dropped"),
    operands: undefined,
    figure: "",
  });

  /** @type {Rolling.Arithmetic["only"]} */
  const only = (dice, isKept) => pool(dice.map((die) => (isKept(die) ? die : dropped(die))));

  /** @type {Rolling.Arithmetic["keep"]} */
  const keep = (dice, kind, number) => {
    const ranked = dice.filter((die) => !die.isDropped).sort((a, b) => Number(b.value) - Number(a.value));
    const [fromBottom, middle] = [Math.max(0, ranked.length - number), ranked.length >> 1];
    const ranks = {
      kh: [0, number],
      dh: [number],
      kl: [fromBottom],
      dl: [0, fromBottom],
      middle: [middle, middle + 1],
    };
    const kept = new Set(ranked.slice(...ranks[kind]));
    return only(dice, (die) => kept.has(die));
  };

  /** @type {Rolling.Arithmetic["inOrder"]} */
  const inOrder = (dice) => {
    const faces = dice
      .filter((die) => !die.isDropped)
      .map((die) => die.value)
      .sort((a, b) => Number(b) - Number(a));
    return result(faces.join(" "), listed(dice), LIST);
  };

  /** @type {Rolling.Arithmetic["count"]} */
  const count = (dice, score) => {
    const scores = dice.map((die) => (die.isDropped ? 0 : Number(score(die.value))));
    const shown = dice.map((die, at) => result("", marked(die.working, ["miss", "", "hit"][scores[at] + 1])));
    return { ...result(sum(scores), listed(shown), LIST), isCount: true };
  };

  /** @type {Rolling.Arithmetic["largestSet"]} */
  const largestSet = (dice) => {
    /** @type {Map<Plan.Plain, number>} */
    const sizes = new Map();
    for (const { value, isDropped } of dice) if (!isDropped) sizes.set(value, (sizes.get(value) ?? 0) + 1);
    const [commonest, size] = [...sizes].sort((a, b) => b[1] - a[1])[0] ?? [];
    return { ...count(dice, (face) => size > 1 && face === commonest), value: size ?? 0 };
  };

  /**
   * What each operator computes, its symbol, its binding, and any brackets that go round it.
   * @type {Record<string, [(a: number, b: number) => number, string, number, string?]>}
   */
  const OPERATORS = {
    "+": [(a, b) => a + b, "+", SUM],
    "-": [(a, b) => a - b, "−", SUM],
    "*": [(a, b) => a * b, "×", PRODUCT],
    floor: [(a, b) => Math.floor(a / b), "÷", PRODUCT, "⌊⌋"],
    ceil: [(a, b) => Math.ceil(a / b), "÷", PRODUCT, "⌈⌉"],
  };

  /** @type {Record<string, ((a: Plan.Plain, b: Plan.Plain) => boolean) | undefined>} */
  const TESTS = {
    "==": (a, b) => a === b,
    "!=": (a, b) => a !== b,
    "<": (a, b) => a < b,
    "<=": (a, b) => a <= b,
    ">": (a, b) => a > b,
    ">=": (a, b) => a >= b,
  };

  /** @type {Rolling.Arithmetic["apply"]} */
  const apply = (sign, operands) => {
    const [left, right] = operands;
    const [a, b] = operands.map((operand) => Number(operand.value));
    if (sign === "negative") return { ...result(0 - a, ["−", ...within(left, ATOM)], PRODUCT), sign, operands };
    const [compute, symbol, binding, brackets] = OPERATORS[sign];
    const value = compute(a, b) + 0; // which turns -0 into 0
    if (!Number.isSafeInteger(value)) throw new RangeError("This number is too large.");
    const working = [...within(left, binding), ` ${symbol} `, ...within(right, sign === "+" ? binding : binding + 1)];
    const applied = brackets ? result(value, [brackets[0], ...working, brackets[1]]) : result(value, working, binding);
    return { ...applied, sign, operands };
  };

  /**
   * Operands that are no part of the result's working are added to `lines`.
   * @type {Rolling.Arithmetic["operate"]}
   */
  const operate = (sign, operands, lines) => {
    const [left, right] = operands;
    const test = TESTS[sign];
    if (test) {
      lines.push({ rolled: left }, { rolled: right });
      return result(Number(test(left.value, right.value)));
    }
    const values = operands.map((operand) => Number(operand.value));
    if (sign === "abs") {
      if (values[0] >= 0) return left;
      lines.push({ rolled: left });
      return result(-values[0]);
    }
    if (sign === "min" || sign === "max") {
      const best = operands[values.indexOf(Math[sign](...values))];
      const isRolled = best.working.some(isFace);
      for (const other of operands) if (other !== best) lines.push({ rolled: isRolled ? setAside(other) : other });
      return best;
    }
    if ((sign === "+" || sign === "-") && String(right.working) === "0") return left;
    return sign === "+" && String(left.working) === "0" ? right : apply(sign, operands);
  };

  globalThis.dicebook ??= /** @type {Dicebook} */ ({});
  dicebook.working = {
    LIST,
    isFace,
    result,
    listed,
    endingOf,
    sum,
    htmlOf,
    pool,
    total,
    members,
    replaced,
    setAside,
    only,
    keep,
    inOrder,
    count,
    largestSet,
    apply,
    operate,
  };
})();
