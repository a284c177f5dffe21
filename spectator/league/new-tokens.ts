import type { IssuedTokens } from '../../server/service/class-wire.js';
import { download, element } from '../dom.js';
import { countText } from '../format.js';
import { guardExit } from '../router.js';
import { actionButton, faultLine, muted, panel } from '../sheet/parts.js';

const QUESTION = 'The new tokens have not been downloaded, and cannot be shown again. Leave anyway?';

/** The tokens that were made on this visit. The server keeps only their digests, so this is the one chance to take them. */
export class NewTokens {
  readonly element = element('div', 'column');
  private readonly unsaved = new Set<IssuedTokens>();

  constructor(signal: AbortSignal) {
    guardExit(() => (this.unsaved.size > 0 ? async () => confirm(QUESTION) : undefined), signal);
  }

  add(issued: IssuedTokens): void {
    const { tokens, kept, csv } = issued;
    // One token is quickly made again.
    if (tokens.length > 1) this.unsaved.add(issued);
    const fault = faultLine();
    const save = (): void => {
      download(new Blob([csv], { type: 'text/csv' }), 'tokens.csv');
      this.unsaved.delete(issued);
    };
    const rows = tokens.map(({ name, link }) =>
      element(
        'li',
        {},
        element('b', 'name', name),
        element('input', { value: link, readOnly: true, ariaLabel: `The link of ${name}` }),
        navigator.clipboard && actionButton('Copy', name, fault, () => navigator.clipboard.writeText(link)),
      ),
    );
    const made = [
      muted('Send each link to its student. It is shown only once.'),
      element('ul', 'tokens', ...rows),
      element('button', { className: 'primary', onclick: save }, 'Download tokens.csv'),
    ];
    const note = kept.length > 0 && muted(`These keep the tokens that they have: ${kept.join(', ')}.`);
    const batch = panel(
      '',
      `Made ${countText(tokens.length, 'token')}`,
      ...(tokens.length > 0 ? made : []),
      note,
      fault,
    );
    this.element.prepend(batch);
    batch.scrollIntoView({ block: 'nearest' });
  }
}
