import './base.css';

export type Child = Node | string | false | null | undefined;

type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<
  Omit<HTMLElementTagNameMap[Tag], 'style' | 'innerHTML' | 'outerHTML'>
>;

/** Makes an element. A string is short for its class, and strings among the children only ever become text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: string | Properties<Tag> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  Object.assign(made, typeof properties === 'string' ? { className: properties } : properties);
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
}

/** Makes an SVG element. Strings among the children only ever become text. */
export function svg(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** Sets custom properties for the style sheets to use. */
export function styled<Target extends HTMLElement>(target: Target, variables: Record<string, string | number>): Target {
  for (const [name, value] of Object.entries(variables)) target.style.setProperty(`--${name}`, String(value));
  return target;
}

/** Spares the browser a layout when nothing has changed. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function link(href: string, className: string, ...children: Child[]): HTMLAnchorElement {
  const made = element('a', { href, className }, ...children);
  // A link that looks like a button answers to Space like one.
  if (made.classList.contains('button')) made.addEventListener('keydown', pressOnSpace);
  return made;
}

function pressOnSpace(this: HTMLElement, event: KeyboardEvent): void {
  if (event.code !== 'Space') return;
  event.preventDefault();
  this.click();
}

export const lobbyLink = (): HTMLAnchorElement => link('#/', 'button', '‹ Lobby');

/** A message in the middle of its parent. */
export const notice = (heading: string, ...details: Child[]): HTMLElement =>
  element('section', { className: 'notice', role: 'status' }, element('h2', {}, heading), ...details);

export const failure = (heading: string, error: unknown): HTMLElement =>
  notice(heading, element('p', {}, messageOf(error)), lobbyLink());

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Marks a view within a page that scrolls. Keys then stay the page's, unless the focus is in that view. */
export function embedded(view: HTMLElement): HTMLElement {
  view.classList.add('embedded');
  return Object.assign(view, { tabIndex: 0 });
}

const isForThePage = ({ target }: KeyboardEvent): boolean =>
  document.querySelector('.embedded') !== null && !(target as Element).closest?.('.embedded');

/** Runs the action bound to a key's `code`, and leaves alone the keys that are taken. */
export function bindKeys(actions: Record<string, (event: KeyboardEvent) => void>, signal: AbortSignal): void {
  const onKey = (event: KeyboardEvent): void => {
    if (isTaken(event) || isForThePage(event) || !actions[event.code]) return;
    event.preventDefault();
    actions[event.code](event);
  };
  addEventListener('keydown', onKey, { signal });
}

/** Whether a key is one of the browser's shortcuts, is being typed, or presses the control that has the focus. */
export function isTaken({ ctrlKey, metaKey, altKey, code, target }: KeyboardEvent): boolean {
  const isIn = (selector: string): boolean => target instanceof Element && target.closest(selector) !== null;
  const presses = ['Space', 'Enter'].includes(code) && isIn('button, select, summary, .button');
  return ctrlKey || metaKey || altKey || presses || isIn('dialog, textarea, input:not([type=range])');
}

/** The browser needs a moment to take a file, and would otherwise keep it in memory until the page closes. */
const DOWNLOAD_KEPT_MS = 60_000;

/** Has the browser save a file. */
export function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_KEPT_MS);
}
