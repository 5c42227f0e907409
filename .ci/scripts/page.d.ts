// What the scripts find on a page. They are not modules, so they share their work through `dicebook`.

/** An element's own properties. It turns a number into text where it needs one. */
type Properties<Of> = { [Name in keyof Of]?: Of[Name] extends string ? string | number : Of[Name] };

/** Each script adds its part, so that all are optional. */
interface Dicebook {
  make?<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties?: Properties<HTMLElementTagNameMap[Tag]>,
    ...children: (Node | string)[]
  ): HTMLElementTagNameMap[Tag];
  light?(root: Element, elements: Iterable<Element | undefined>): void;
  copy?(text: string): Promise<void>;
  forEvery?(selector: string, setUp: (element: HTMLElement) => void): void;
  // biome-ignore lint/suspicious/noExplicitAny: what one feature's scripts share is checked within each.
  [shared: string]: any;
}

declare var dicebook: Dicebook;

interface Window {
  /** The theme's stream of pages, which has more than one under instant navigation. */
  document$?: { subscribe(onPage: () => void): void };
}

// Our selectors only ever match HTML. A bare tag's name still gives that tag's own type.
interface ParentNode {
  querySelector<Tag extends keyof HTMLElementTagNameMap>(tag: Tag): HTMLElementTagNameMap[Tag] | null;
  querySelector(selector: string): HTMLElement | null;
  querySelectorAll<Tag extends keyof HTMLElementTagNameMap>(tag: Tag): NodeListOf<HTMLElementTagNameMap[Tag]>;
  querySelectorAll(selector: string): NodeListOf<HTMLElement>;
}

interface Element {
  closest<Tag extends keyof HTMLElementTagNameMap>(tag: Tag): HTMLElementTagNameMap[Tag] | null;
  closest(selector: string): HTMLElement | null;
}
