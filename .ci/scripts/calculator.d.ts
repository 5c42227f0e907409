// A calculator's data, from render/calculator.py, and what its scripts share.

declare namespace Calculators {
  interface Settings {
    name: string;
    inputs: Input[];
    results: (SeriesPlace & { name: string })[];
    subtotals: Subtotal[];
    /** Each one's answers are figures, whose text is empty where the check holds. */
    checks: SeriesPlace[];
    roll?: Roll;
    words: Words;
  }

  /** Its choices are its `keys`, or else `size` whole numbers from `low` up. */
  type Input = { name: string; title: string; first: number; size: number; labels?: string[] } & (
    | { keys: string[] }
    | { low: number }
  );

  /** An input that nobody picks. Its choice is that of `totals` which its terms come to. */
  interface Subtotal {
    fold: "sum" | "max" | "min";
    terms: { inputs: number[]; numbers: number[] }[];
    totals: number[];
  }

  /** The inputs that a series reads, and the parts that hold its items. */
  interface SeriesPlace {
    inputs: number[];
    firstPart: number;
    partLength: number;
  }

  interface Roll extends SeriesPlace {
    /** The inputs whose numbers fill a plan's slots. */
    slots: number[];
  }

  /** A part has either its `answers` in base64, or the name of their `file`. */
  interface Part {
    answers?: string;
    file?: string;
    items?: unknown[];
  }

  /** A chance has the `length` of its bar, in thousandths. */
  type Figure = [text: string, exact: string, length?: number];

  interface Table {
    headings: string[];
    rows: [label: string, ...cells: Figure[]][];
  }

  interface Chart {
    svg: string;
  }

  type Answer = Figure | Table | Chart;

  interface Series<Item> {
    itemAt(picks: number[]): Item | undefined;
    fetch(picks: number[]): Promise<void>;
  }
}

interface Dicebook {
  answers: {
    decoded<Data>(base64: string): Data;
    Series: new <Item>(
      place: Calculators.SeriesPlace,
      sizes: number[],
      parts: Calculators.Part[],
    ) => Calculators.Series<Item>;
    withSubtotals(picks: number[], subtotals: Calculators.Subtotal[], sizes: number[]): number[];
    /** Each file of answers calls this. */
    loaded(file: string, items: unknown[]): void;
  };
  answerView(name: string, answer: Calculators.Answer): HTMLElement;
  CalculatorRoll: new (roll: Calculators.Roll, words: Words, planNow: () => Promise<Plan | null>) => Rolling.Panel;
  filledIn(plan: Plan, numbers: number[]): Plan;
}
