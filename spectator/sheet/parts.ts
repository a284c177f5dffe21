import { element, messageOf, setText, type Child } from '../dom.js';

export const panel = (className: string, title: string, ...children: Child[]): HTMLElement =>
  element('section', `panel ${className}`, element('h2', {}, title), element('div', 'panel-body', ...children));

let fields = 0;

/** The label stands beside its control. Around a list, its text would take in that of every option. */
export function field(label: string, control: HTMLElement): HTMLElement {
  control.id ||= `field-${fields++}`;
  return element('div', 'field', element('label', { htmlFor: control.id }, label), control);
}

export const checkbox = (label: string, input: HTMLInputElement): HTMLElement =>
  element('label', 'checkbox', Object.assign(input, { type: 'checkbox' }), label);

export const badge = (text: string, tone: 'good' | 'bad' | 'busy' | 'plain' = 'plain'): HTMLElement =>
  element('span', `badge ${tone}`, text);

export const muted = (text: string): HTMLElement => element('p', 'muted', text);

export const faultLine = (text?: string): HTMLElement => element('p', { className: 'fault', role: 'alert' }, text);

/** Large figures, each under its label. */
export const tiles = (figures: readonly (readonly [label: string, figure: string, aside?: Child])[]): HTMLElement =>
  element(
    'dl',
    'tiles',
    ...figures.map(([label, figure, aside]) =>
      element('div', {}, element('dt', {}, label), element('dd', {}, figure, aside && element('small', {}, aside))),
    ),
  );

/** A time as the visitor writes it, in their time zone. */
export function when(iso: string, options: Intl.DateTimeFormatOptions = {}): HTMLElement {
  const date = new Date(iso);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  const parts = { year, month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit', ...options } as const;
  return element('time', { dateTime: iso, title: date.toLocaleString() }, date.toLocaleString(undefined, parts));
}

/** Does something at the server, and says in `fault` why if it fails. The control cannot be used again meanwhile. */
export async function attempt(control: HTMLButtonElement, fault: HTMLElement, act: () => Promise<void>): Promise<void> {
  control.disabled = true;
  setText(fault, '');
  try {
    await act();
  } catch (error) {
    setText(fault, messageOf(error));
    fault.scrollIntoView({ block: 'nearest' });
  }
  control.disabled = false;
}

/** `about` says which row the button belongs to, for screen readers and so that a panel tells one row's from another's. */
export function actionButton(label: string, about: string, fault: HTMLElement, act: () => Promise<void>): HTMLElement {
  const button = element('button', { type: 'button', ariaLabel: `${label}: ${about}` }, label);
  button.onclick = ({ currentTarget }) => attempt(currentTarget as HTMLButtonElement, fault, act);
  return button;
}

export function actionForm(label: string, fields: Child[], act: () => Promise<void>): HTMLFormElement {
  const [submit, fault] = [element('button', 'primary', label), faultLine()];
  const form = element('form', 'panel-body', ...fields, submit, fault);
  form.onsubmit = (event) => {
    event.preventDefault();
    void attempt(submit, fault, act);
  };
  return form;
}

/** Calls `take` with the files that are dropped anywhere on the page, which the browser would otherwise open. */
export function acceptDrops(zone: HTMLElement, take: (data: DataTransfer) => void, signal: AbortSignal): void {
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    zone.classList.toggle('armed', event.type === 'dragover');
    if (event.type === 'drop') take(event.dataTransfer);
  };
  for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onDrag, { signal });
}
