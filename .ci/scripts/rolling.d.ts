// What the roll-*.js scripts share: a roll's values, with the working that shows how they came about.

declare namespace Rolling {
  /** One throw of one die. Its `serial` number tells it from every other. */
  interface Face {
    serial: number;
    die: string;
    face: Plan.Plain;
    /** "dropped", "hit" or "miss". */
    mark?: string;
  }

  /** Faces, and the text between them. */
  type Working = (Face | string)[];

  interface Worked {
    value: Plan.Plain;
    working: Working;
    isDropped?: boolean;
    /** Its HTML, if it is a text. */
    shown?: string;
  }

  /** A member of a pool. One that was thrown, and not drawn, can be thrown `again`. */
  interface Die extends Worked {
    again?: () => Result;
  }

  /** What playing a step gives. */
  interface Result extends Worked {
    /** The precedence of its working, which says where that needs brackets. */
    binding: number;
    /** If it is a pool. */
    dice?: Die[] | null;
    /** The row that it came from, if it was looked up. */
    row?: number;
    /** If it is arithmetic. */
    sign?: Plan.Sign;
    operands?: Result[];
    /** The name of its rule. */
    title?: string;
    /** Its value in words, such as "2 hits". If this is empty, the value is not worth a mention. */
    figure?: string;
    isCount?: boolean;
  }

  /** One line of working. A lookup's has the `band` that was found, and the table's `title`. */
  interface Line {
    rolled: Result;
    band?: string;
    title?: string;
  }

  type Slots = Record<number, Result>;

  /** The player's method for one operation. */
  type Play<Name extends keyof Plan.Operands> = (step: Plan.Operands[Name], slots: Slots) => Result;
  type Operations = { [Name in keyof Plan.Operands]: Play<Name> };

  /** Each method gives a position, from 0. */
  interface RandomSource {
    fair(sides: number): number;
    weighted(weights: number[]): number;
  }

  /** A field or a shared value, once it has been played. */
  interface Played {
    rolled: Result;
    lines: Line[];
    /** The position of each throw of its own dice. */
    draws: number[];
  }

  interface Field extends Plan.Field, Played {
    html: string;
  }

  interface Roll {
    readonly fields: Field[];
    readonly draws: number[];
    choice: number;
    reroll(at: number): number[];
  }

  /** What a panel rolls on. `resultOf` draws a field's result, and `rolled` may light it on the page. */
  interface Source {
    resultOf(field: Field, at: number): HTMLElement;
    rolled?(fields: Field[], choice: number): void;
  }

  interface Panel {
    plan: Plan;
    output: HTMLOutputElement;
    history: HTMLOListElement;
    picker: HTMLInputElement | HTMLSelectElement | null;
    copier: HTMLButtonElement;
    controls: (HTMLElement | string)[];
    count: number;
    summary: string;
    word: Translate;
    readonly choice: number;
    readonly name: string;
    get pickers(): (HTMLInputElement | HTMLSelectElement)[];
    /** Told of each roll and reroll that the reader makes. */
    changed?: (roll: Roll) => void;
    copyButton(label: string, text: () => string): HTMLButtonElement;
    roll(): void;
    show(roll: Roll): void;
    reset(): void;
  }

  /** roll-working.js */
  interface Arithmetic {
    LIST: number;
    isFace(token: Face | string): token is Face;
    result(value: Plan.Plain, working?: Working, binding?: number): Result;
    listed(dice: Worked[], between?: string): Working;
    endingOf(rolled: Result): string;
    sum(numbers: number[]): number;
    htmlOf(rolled: Worked): string;
    pool(dice: Die[]): Result;
    total(rolled: Result): Result;
    members(rolled: Result): Die[];
    replaced(old: Worked, fresh: Result): Result;
    setAside(rolled: Result): Result;
    only(dice: Die[], isKept: (die: Die) => boolean): Result;
    keep(dice: Die[], kind: Plan.KeepKind, number: number): Result;
    inOrder(dice: Die[]): Result;
    count(dice: Die[], score: (face: Plan.Plain) => number | boolean): Result;
    largestSet(dice: Die[]): Result;
    apply(sign: Plan.Sign, operands: Result[]): Result;
    operate(sign: Plan.Sign, operands: Result[], lines: Line[]): Result;
  }

  /** roll-view.js */
  interface View {
    asText(value: Plan.Plain): string;
    workingOf(lines: Line[], word: Translate, hasTitles?: boolean): HTMLElement;
    textOfWorking(working: HTMLElement): string;
    resultOf(html: string, links: ArrayLike<Element>): HTMLElement;
    resultOfCells(cells: (Element | undefined)[]): HTMLElement;
  }
}

interface Dicebook {
  working: Rolling.Arithmetic;
  Roll: new (plan: Plan, choice?: number, random?: Rolling.RandomSource) => Rolling.Roll;
  view: Rolling.View;
  randomFrom(uniform: () => number): Rolling.RandomSource;
  /** `shown` has the serials of dice that another field has shown, and gains those of these lines. */
  explained(noted: Rolling.Line[], shown: Set<number>): Rolling.Line[];
  RollPanel: new (plan: Plan, source: Rolling.Source) => Rolling.Panel;
  panelOf(plan: Plan, links: ArrayLike<Element>, rolled: Rolling.Source["rolled"]): Rolling.Panel;
  keepInAddress(panel: Rolling.Panel, isGenerator?: boolean): void;
}
