// A plan, as render/plan_data.py writes it. rolling/plan.py says what each operation means.

declare namespace Plan {
  type Plain = number | string;
  type Step = Plain | Operation;
  /** What a face or a total may match: any of some spans. Null is an open end; a label is both ends. */
  type Test = [low: Step | null, high: Step | null][];
  /** Text, in which a number stands for the hole in that position. */
  type Template = (string | number)[];
  type Row = [test: Test, band: string, result: Step];
  type KeepKind = "kh" | "kl" | "dh" | "dl" | "middle";
  type Operator = "+" | "-" | "*" | "floor" | "ceil" | "==" | "!=" | "<" | "<=" | ">" | ">=";
  type Sign = Operator | "negative" | "abs" | "min" | "max";

  /** Each operation's operands, by its name. */
  interface Operands {
    Die: { sides: Step; faces?: Plain[]; name?: string };
    Digits: { count: number };
    Odds: { weights: number[]; results: Step[]; is_hidden?: boolean };
    Again: { die: Step; test: Test; once: boolean };
    Explode: { die: Step; test: Test; kind: "!" | "!!" | "!p"; depth?: Step };
    Clamp: { dice: Step; kind: "min" | "max"; limit: Step };
    Throw: { count: Step; die: Step };
    Draw: { count: Step; faces: Plain[]; copies: number[]; pulls: number[] };
    Hand: { pool: Step; start: number; stop: number };
    Read: { pool: Step; faces: Plain[]; values: Plain[] };
    Tally: { names: string[]; totals: Step[]; blank: string };
    Sorted: { pool: Step };
    Showing: { pool: Step; test: Test };
    Join: { parts: Step[] };
    Total: { pool: Step };
    Keep: { pool: Step; kind: KeepKind; number: Step };
    Reroll: { pool: Step; test: Test };
    Count: { pool: Step; test?: Test; fails?: Test };
    LargestSet: { pool: Step };
    Apply: { sign: Sign; operands: Step[] };
    Let: { slot: number; value: Step; body: Step };
    Local: { slot: number };
    Repeat: { slot: number; value: Step; test: Step };
    Given: { slots: number[]; values: Step[]; test: Step; body: Step };
    Case: { selector: Step; keys: Plain[]; steps: Step[] };
    Lookup: { value: Step; rows: Row[] | number; title?: string };
    Named: { value: Step; title?: string; figure?: [string, string] };
    Call: { slot: number; arguments: Step[]; body?: Step };
    Text: { shown: Template; holes?: Step[]; label?: Template };
  }

  type Operation<Name extends keyof Operands = keyof Operands> = {
    [Each in Name]: { op: Each } & Operands[Each];
  }[Name];

  /** Something that can be rolled again alone. `reads` are the slots of the shared values that it uses. */
  interface Part {
    step: Step;
    reads?: number[];
    /** Of a field, the values that roll again with its own dice. */
    rerolls?: number[];
  }

  interface Field extends Part {
    name?: string;
    is_question?: boolean;
    /** Of a card. Without one, it is a stat. */
    part?: "title" | "subtitle" | "text";
  }

  interface Shared extends Part {
    slot: number;
  }
}

interface Plan {
  fields: Plan.Field[];
  values?: Plan.Shared[];
  tables?: Plan.Row[][];
  /** In place of `tables`, the key of those that it shares with other plans on its page. */
  sharedTables?: string;
  choices?: { name?: string; labels: string[]; first: number };
  /** Whether the reader types a number to add. */
  modifier?: boolean;
  needs_example?: boolean;
  words?: Words;
}

/** The plan of a table that an author typed, from render/rolling.py. */
interface TypedTablePlan extends Plan {
  /** For each field and each of its rows: the cell of its range, and then those of its results. */
  cells: [row: number, column: number][][][];
}
