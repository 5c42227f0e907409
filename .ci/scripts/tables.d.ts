// What the scripts of tables, converters and collections read, and what they share.

/** A table's data-db attribute, from render/interactive.py. */
interface TableData {
  exact: string[][];
  /** How deep each cell's shade is, from 0 to 1. */
  chances?: (number | null)[][];
  shade?: boolean;
  random?: boolean;
  /** How many columns of chances a random table has, if it has several. */
  modifiers?: number;
  plan?: Plan;
  words?: Words;
  markdown: string;
  csv: string;
}

/** One table's elements, which dicebook.js finds for the table-*.js scripts. */
interface TableParts {
  figure: HTMLElement;
  frame: HTMLElement;
  card: HTMLElement | null;
  headings: HTMLTableCellElement[];
  body: HTMLTableCellElement[][];
  /** The rows of `body` without their labels. */
  cells: HTMLTableCellElement[][];
  data: TableData;
  bar: HTMLElement;
  output: HTMLOutputElement;
}

type ChooseRow = (row: number) => void;

interface Dicebook {
  addFrame(frame: HTMLElement): void;
  markCells(table: HTMLTableElement): void;
  addPicking(parts: TableParts, chooseRow?: ChooseRow): void;
  addRolling(parts: TableParts): ChooseRow | undefined;
  addTools(parts: TableParts): void;
}

/** A scale, from render/converter.py. */
interface ConverterUnit {
  one: string;
  many: string;
  size: number;
  /** All that a reader may type for it, in lower case. */
  names: string[];
}

interface ConverterData {
  title: string;
  heading: string;
  pointsName: string;
  base: number;
  factor: number;
  steps: [points: number, text: string, size: number][];
  zeroAt: number | null;
  units: ConverterUnit[];
  largeNumbers: Record<string, number>;
  unit: string;
  /** The book's own marks for "." and ",". */
  marks: Record<string, string>;
  words: Words;
}

declare namespace Collection {
  /** A list's data-collection attribute, from exhibits/collections/. Its lists have an item for each row. */
  interface Data {
    name: string;
    words: Words;
    columns: Column[];
    filters: (ChoiceFilter | RangeFilter)[];
    unseen: string[];
    /** Whether the entries' pages are ours, and so link back to the list. */
    linksBack: boolean;
  }

  interface Column {
    field: string;
    ranks: (number | null)[];
  }

  interface ChoiceFilter {
    field: string;
    label: string;
    options: string[];
    chosen: number[][];
  }

  interface RangeFilter {
    field: string;
    label: string;
    unit: string;
    amounts: (number | null)[];
  }

  /** An input, its name in the address, and a test of a row for its value. */
  interface Control {
    input: HTMLInputElement | HTMLSelectElement;
    key: string;
    test(value: string): RowTest;
  }

  /** Its `note` says how the value was understood, where that may be in doubt. */
  interface RowTest {
    (row: number): boolean;
    note?: string;
  }

  interface DrawnFilter {
    element: HTMLElement;
    controls: Control[];
  }
}
