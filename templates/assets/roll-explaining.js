// From every line that a roll noted to those that a player reads, in which each die shows once.
// The twin of rolling/explaining.py, which gives the reasons.
(() => {
  "use strict";

  const { LIST, isFace, result, listed, apply, endingOf } = dicebook.working;
  const MARKS = ["dropped", undefined, "miss", "hit"];

  /** @type {(rolled: Rolling.Result) => Rolling.Face[]} */
  const facesOf = ({ working }) => working.filter(isFace);

  /** @type {(rolled: Rolling.Result) => number[]} */
  const serialsOf = (rolled) => facesOf(rolled).map((face) => face.serial);

  /** @type {(rolled: Rolling.Result) => Rolling.Result[]} */
  const partsOf = ({ operands = [] }) => operands.flatMap((operand) => [operand, ...partsOf(operand)]);

  /** @type {(lines: Rolling.Line[]) => Rolling.Line[]} */
  function withoutUnreadPools(lines) {
    /** @type {Set<number>} */
    const later = new Set();
    /** @type {(line: Rolling.Line) => boolean} */
    const isNeeded = ({ rolled }) => {
      const before = later.size;
      for (const serial of serialsOf(rolled)) later.add(serial);
      return !rolled.dice || later.size > before;
    };
    return [...lines].reverse().filter(isNeeded).reverse();
  }

  /** @type {(lines: Rolling.Line[]) => Rolling.Line[]} */
  function distinct(lines) {
    /** @type {(rolled: Rolling.Result) => unknown} */
    const keyOf = ({ working, figure }) => (working.some(isFace) ? JSON.stringify([working, figure]) : working);
    const parts = lines.flatMap(({ rolled }) => partsOf(rolled)).filter((part) => facesOf(part).length);
    const keys = new Set(parts.map(keyOf));
    /** @type {Map<unknown, Rolling.Line>} */
    const found = new Map();
    for (const line of lines) {
      const key = keyOf(line.rolled);
      const isPart = keys.has(key) && !(line.rolled.title && !line.rolled.operands);
      if (!isPart && (line.band || !found.has(key))) found.set(key, line);
    }
    return [...found.values()];
  }

  /** @type {(lines: Rolling.Line[]) => Rolling.Result[][]} For each die's serial, the readings that it links. */
  function groupsOf(lines) {
    /** @type {Rolling.Result[][]} */
    const groups = [];
    for (const reading of lines.flatMap(({ rolled }) => [rolled, ...partsOf(rolled)])) {
      if (reading.operands) continue;
      const touched = new Set(serialsOf(reading).map((serial) => groups[serial] ?? []));
      const group = [...[...touched].flat(), reading];
      for (const serial of group.flatMap(serialsOf)) groups[serial] = group;
    }
    return groups;
  }

  /** @type {(readings: Rolling.Result[], test: (reading: Rolling.Result) => boolean) => Rolling.Result[]} */
  const preferring = (readings, test) => (readings.some(test) ? readings.filter(test) : readings);

  /** @type {(readings: Rolling.Result[]) => Rolling.Result} */
  function merged(readings) {
    const faces = new Map(readings.flatMap(facesOf).map((face) => [face.serial, face]));
    /** @type {(reading: Rolling.Result) => boolean} */
    const hasAll = (reading) => new Set(serialsOf(reading)).size === faces.size;
    const whole = preferring(preferring(readings, hasAll), (each) => each.figure !== "");
    /** @type {number[]} Each die's place among the marks, by its serial. */
    const ranks = [];
    const firstCount = whole.find((each) => each.isCount);
    const marking = whole.filter((each) => each === firstCount || !each.isCount);
    for (const { serial, mark } of marking.flatMap(facesOf)) {
      ranks[serial] = Math.max(ranks[serial] ?? 0, MARKS.indexOf(mark || undefined));
    }
    /** @type {(face: Rolling.Face) => boolean} */
    const stands = ({ serial, mark }) => (mark === "dropped") === !ranks[serial];
    const once = whole.filter((each) => hasAll(each) && facesOf(each).length === faces.size);
    const sum = once.find((each) => each.binding > LIST && facesOf(each).every(stands));
    const bare = result("", listed([...faces.values()].map((face) => result("", [face]))), LIST);
    const base = sum ?? once.find((each) => each.binding === LIST) ?? bare;
    const figures = new Set((sum ? [sum, ...whole] : whole).map(endingOf));
    const working = base.working.map((token) =>
      isFace(token) ? { ...token, mark: MARKS[ranks[token.serial]] } : token,
    );
    return { ...result(base.value, working, base.binding), figure: [...figures].filter(Boolean).join(", ") };
  }

  /** @type {Dicebook["explained"]} */
  dicebook.explained = (noted, shown) => {
    const titled = noted.map(({ rolled }) => rolled).filter(({ title, operands }) => title && !operands);
    const titles = new Map(titled.reverse().map((rolled) => [String(serialsOf(rolled)), rolled.title]));
    const lines = distinct(withoutUnreadPools(noted));
    const groups = groupsOf(lines);
    /** @type {Rolling.Line[]} */
    const found = [];

    /** @type {(rolled: Rolling.Result, isWholeLine?: boolean) => Rolling.Result} */
    const rewritten = (rolled, isWholeLine) => {
      const { value, sign, operands, figure } = rolled;
      const serials = serialsOf(rolled);
      if (!serials.length) return rolled;
      if (sign && operands) {
        const parts = operands.map((operand) => rewritten(operand));
        return { ...apply(sign, parts), title: rolled.title, figure };
      }
      if (shown.has(serials[0])) return result(value);
      const readings = groups[serials[0]];
      for (const serial of readings.flatMap(serialsOf)) shown.add(serial);
      const title = rolled.title || titles.get(String(serials));
      const isPlain = readings.length === 1 && new Set(serials).size === serials.length;
      if (isPlain && (isWholeLine || rolled.binding > LIST)) return { ...rolled, title };
      found.push({ rolled: { ...merged(readings), title } });
      return result(value);
    };

    for (const line of lines) {
      const rolled = rewritten(line.rolled, true);
      const hasWork = facesOf(line.rolled).length && (rolled.operands || line.band);
      if (hasWork || rolled.figure || facesOf(rolled).length) found.push({ ...line, rolled });
    }
    return found;
  };
})();
