import type { Activity, Entry, RefusedUpload, Version } from '../../server/service/class-wire.js';
import { pageOf } from '../addresses.js';
import { element, link, type Child } from '../dom.js';
import { actionButton, badge, muted, when } from '../sheet/parts.js';

export interface VersionActions {
  enter(version: number): Promise<void>;
  tryOut(version: number): void;
  /** Where a refusal is shown. */
  readonly fault: HTMLElement;
}

const DOING: Record<Activity, string> = {
  uploading: 'An upload is arriving.',
  checking: 'An upload is being checked.',
  trying: 'A trial is being played.',
};

const sizeText = (bytes: number): string =>
  bytes < 1024 ** 2 ? `${Math.ceil(bytes / 1024)} KiB` : `${(bytes / 1024 ** 2).toFixed(1)} MiB`;

const facts = (submitted: string, hash?: string, size?: string): HTMLElement =>
  element(
    'p',
    'details',
    when(submitted),
    hash && element('code', { title: 'Hash' }, hash),
    size && element('span', {}, size),
  );

/** What a bot threw or printed, whole, under a heading. */
export const output = (heading: string, text?: string, className = ''): Child =>
  text && element('div', 'output', element('h3', {}, heading), element('pre', { className, tabIndex: 0 }, text));

function acceptedRow(build: Version, entry: Entry, actions: VersionActions): HTMLElement {
  const { fault } = actions;
  const { version, submitted, hash, bytes } = build;
  const [title, isEntered] = [`Version ${version}`, version === entry.entered];
  const state = isEntered ? badge('On the ladder', 'good') : badge('Accepted');
  return element(
    'li',
    'version',
    element(
      'div',
      {},
      element('p', 'heading', element('b', {}, title), state),
      facts(submitted, hash, sizeText(bytes)),
    ),
    element(
      'div',
      'actions',
      !isEntered && !entry.closed && actionButton('Put on the ladder', title, fault, () => actions.enter(version)),
      actionButton('Try', title, fault, async () => actions.tryOut(version)),
    ),
  );
}

function refusedRow({ file, submitted, hash, error, log, recordingId }: RefusedUpload, open: boolean): HTMLElement {
  const heading = element('p', 'heading', element('b', 'name', file), badge('Refused', 'bad'));
  return element(
    'li',
    'version refused',
    element(
      'details',
      { open },
      element('summary', {}, element('div', {}, heading, facts(submitted, hash))),
      output('Error', error, 'fault'),
      output('Output', log),
      recordingId && link(pageOf('result', recordingId), 'button', 'See its trial match'),
    ),
  );
}

/** Every upload, newest first. If that one was refused, its error is open. */
export function versionList(actions: VersionActions): (entry: Entry) => Child[] {
  return (entry) => {
    const uploads = [...entry.versions, ...entry.refused].sort((a, b) => b.submitted.localeCompare(a.submitted));
    const rows = uploads.map((upload, index) =>
      'version' in upload ? acceptedRow(upload, entry, actions) : refusedRow(upload, index === 0),
    );
    return [
      entry.activity && element('p', {}, badge('Busy', 'busy'), ` ${DOING[entry.activity]}`),
      rows.length > 0 ? element('ol', 'versions', ...rows) : muted('Nothing has been uploaded for this arena.'),
    ];
  };
}
