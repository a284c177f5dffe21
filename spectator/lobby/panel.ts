import { element, type Child } from '../dom.js';

/** A titled part of the lobby. It is redrawn only when its data change, which keeps focus, selection and scroll. */
export class Panel<Data> {
  readonly element: HTMLElement;
  private readonly body = element('div', 'panel-body');
  private shown?: string;

  constructor(
    className: string,
    title: string,
    private readonly draw: (data: Data) => Child[],
  ) {
    const heading = element('h2', {}, title);
    this.element = element('section', { className: `panel ${className}`, hidden: true }, heading, this.body);
  }

  /** With nothing to show, the panel is hidden. */
  show(data: Data | undefined): void {
    const text = JSON.stringify(data);
    if (text === this.shown) return;
    this.shown = text;
    this.element.hidden = data === undefined;
    if (data !== undefined) mend(this.body, element('div', 'panel-body', ...this.draw(data)));
  }
}

/** Changes only what differs, so that a link is not replaced under a click because a clock beside it ticked. */
function mend(shown: Node, wanted: Node): void {
  // A button that looks the same may have something else to do.
  if (shown instanceof HTMLElement) shown.onclick = (wanted as HTMLElement).onclick;
  const children = [...wanted.childNodes];
  while (shown.childNodes.length > children.length) shown.lastChild!.remove();
  children.forEach((child, index) => {
    const present = shown.childNodes[index];
    if (!present) shown.appendChild(child);
    else if (present.cloneNode().isEqualNode(child.cloneNode())) mend(present, child);
    else present.replaceWith(child);
  });
}
