import type { ClassList, IssuedTokens } from '../../server/service/class-wire.js';
import { element, messageOf, setText } from '../dom.js';
import { countText } from '../format.js';
import { acceptDrops, attempt, faultLine, field, muted, panel } from '../sheet/parts.js';
import { issueTokens, readClassList } from './api.js';

/** Reads a class list, shows the names that it would take, and makes their tokens. */
export class ClassListForm {
  readonly element: HTMLElement;
  private readonly text = element('textarea', { rows: 4, placeholder: 'Ann Lee\nBen Okafor', spellcheck: false });
  private readonly preview = element('div', 'panel-body');
  private readonly fault = faultLine();

  constructor(
    private readonly onIssued: (issued: IssuedTokens) => Promise<void>,
    signal: AbortSignal,
  ) {
    const file = element('input', { type: 'file', ariaLabel: 'A class list' });
    file.onchange = () => this.read(file.files![0]).then(() => (file.value = ''));
    const read = element('button', { onclick: () => this.read(this.text.value) }, 'Read the list');
    this.text.oninput = () => this.preview.replaceChildren();
    this.element = panel(
      'class-list',
      'Add students',
      field('Type names one to a line, paste from a spreadsheet, or drop a CSV file', this.text),
      element('div', 'actions', read, element('label', 'button file', 'Choose a file', file)),
      this.fault,
      this.preview,
    );
    acceptDrops(this.text, ({ files }) => this.read(files[0]), signal);
  }

  private async read(list: Blob | string): Promise<void> {
    setText(this.fault, '');
    this.preview.replaceChildren();
    try {
      this.offer(await readClassList(list));
      // A row that is not a student's can then be deleted on the spot.
      if (list instanceof Blob) this.text.value = await list.text();
    } catch (error) {
      setText(this.fault, messageOf(error));
    }
  }

  private offer({ readings, suggested, headerRow }: ClassList): void {
    const prompt = element('option', { value: '', disabled: true }, 'Choose which are the names');
    const column = element('select', {}, prompt, ...readings.map(({ label }, index) => new Option(label, `${index}`)));
    column.value = `${suggested ?? ''}`;
    const names = element('ul', 'names');
    const make = element('button', 'primary');
    const show = (): void => {
      const { holders = [], problem = '' } = column.value ? readings[Number(column.value)] : {};
      names.replaceChildren(...holders.map(({ name }) => element('li', 'name', name || '?')));
      setText(this.fault, problem);
      make.hidden = holders.length === 0 || problem !== '';
      make.textContent = `${holders[0]?.token ? 'Take over' : 'Make'} ${countText(holders.length, 'token')}`;
      make.onclick = () => attempt(make, this.fault, () => issueTokens(holders).then((issued) => this.finish(issued)));
    };
    column.onchange = show;
    show();
    const choice = (readings.length > 1 || suggested === undefined) && field('Take the names from', column);
    const parts = [headerRow && muted(`Row ${headerRow} has the headings.`), choice, names, make];
    this.preview.replaceChildren(...parts.filter((part) => part instanceof HTMLElement));
  }

  private finish(issued: IssuedTokens): Promise<void> {
    this.text.value = '';
    this.preview.replaceChildren();
    return this.onIssued(issued);
  }
}
