// What the scripts find on a page. They are not modules, so they share their work through `dicebook`.
// Each file here declares the part of `Dicebook` that one feature's scripts add, and the data that they read.

/** An element's own properties. It turns a number into text where it needs one. */
type Properties<Of> = { [Name in keyof Of]?: Of[Name] extends string ? string | number : Of[Name] };

/** A book's own words for our English ones. */
type Words = Record<string, string>;
type Translate = (english: string) => string;

/** A key of the address's query, and its value. A value of null takes the key out. */
type QueryPick = [key: string, value: string | null];

/** One way to set a table or a map on paper, and the width that it needs. */
interface PrintLayout {
  width: number;
  parts: Element[];
}

interface Dicebook {
  // elements.js
  make<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties?: Properties<HTMLElementTagNameMap[Tag]>,
    ...children: (Node | string)[]
  ): HTMLElementTagNameMap[Tag];
  required<Value>(value: Value | null | undefined): Value;
  light(root: Element, elements: Iterable<Element | undefined>): void;
  copy(text: string): Promise<void>;
  forEvery(selector: string, setUp: (element: HTMLElement) => void): void;

  // typed-numbers.js
  numberIn(text: string, thousands?: string): number;
  rangeIn(text: string): ((amount: number) => boolean) | undefined;

  // address.js
  address: {
    read(key: string): string | null;
    withPicks(picks: QueryPick[]): URL;
    /** With `isNewStep`, Back returns to the address as it was. */
    write(picks: QueryPick[], isNewStep?: boolean): void;
    bringIntoView(element: Element): void;
  };

  // print-layouts.js
  tableLayouts(table: HTMLTableElement): PrintLayout[];
  mapLayouts(map: SVGSVGElement): PrintLayout[];
}

declare var dicebook: Dicebook;

interface Window {
  /** The theme's stream of pages, which has more than one under instant navigation. */
  document$?: { subscribe(onPage: () => void): void };
}

// But for a map's places, our selectors match HTML. A bare tag's name still gives that tag's own type.
interface ParentNode {
  querySelector<Tag extends keyof HTMLElementTagNameMap>(tag: Tag): HTMLElementTagNameMap[Tag] | null;
  querySelector(selector: string): HTMLElement | null;
  querySelectorAll<Tag extends keyof HTMLElementTagNameMap>(tag: Tag): NodeListOf<HTMLElementTagNameMap[Tag]>;
  querySelectorAll(selector: ".db-place"): NodeListOf<SVGRectElement>;
  querySelectorAll(selector: string): NodeListOf<HTMLElement>;
}

interface Element {
  closest<Tag extends keyof HTMLElementTagNameMap>(tag: Tag): HTMLElementTagNameMap[Tag] | null;
  closest(selector: string): HTMLElement | null;
}

// A copy is of the same type as its original.
interface Node {
  cloneNode<Original extends Node>(this: Original, deep?: boolean): Original;
}
