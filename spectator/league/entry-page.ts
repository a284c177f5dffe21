import type { Entry } from '../../server/service/class-wire.js';
import { pageOf } from '../addresses.js';
import { element, link } from '../dom.js';
import { Panel } from '../lobby/panel.js';
import type { Page } from '../router.js';
import { owns } from '../session.js';
import { faultLine, panel } from '../sheet/parts.js';
import { oneAtATime, Sheet } from '../sheet/sheet.js';
import { enterVersion, fetchArenas, fetchEntry, fetchLadder } from './api.js';
import { arenaPicker, deadlineNote, settleArena } from './arenas.js';
import { DropZone } from './drop-zone.js';
import './league.css';
import { matchRow, withVersions } from './match-rows.js';
import { standingIn, standingTiles } from './standing.js';
import { TrialForm } from './trial-form.js';
import { versionList } from './versions.js';

/** `#/entry/ARENA` is the visitor's own entry, and `#/entry/ARENA/NAME` is anybody's, for an administrator. */
export const entryPage: Page = async (root, arenaName, signal, ...named) => {
  const sheet = await Sheet.open(root, signal, 'entrant');
  if (!sheet) return;
  const name = named[0] ?? sheet.session.caller!.name;
  // The owner has no name to enter under.
  if (!name) return location.replace(pageOf('class', arenaName));
  if (!owns(sheet.session, name))
    throw new Error(`This is the entry of "${name}". You are "${sheet.session.caller!.name}".`);
  const list = await fetchArenas(signal);
  const arena = settleArena(list, 'entry', arenaName, ...named);

  // An entry holds logs, so it is read again only while it may be changing.
  let isStale = true;
  const refresh = oneAtATime(async () => {
    isStale = true;
    const entry = await fetchEntry(arena.id, name);
    isStale = entry.activity !== undefined;
    dropZone.close(entry.closed);
    versions.show(entry);
    trialForm.offer(entry);
    trials.show(entry.trials.length > 0 ? entry.trials : undefined);
  });
  // If the server is out of reach, the next poll tries again and says so.
  const onChange = (): Promise<void> => refresh().catch(() => {});
  const dropZone = new DropZone({ arena: arena.id, name, maxBytes: list.maxUploadBytes }, onChange, signal);
  const trialForm = new TrialForm(arena, name, signal);
  const fault = faultLine();
  const enter = (version: number): Promise<void> => enterVersion(arena.id, name, version).then(onChange);
  const versions = new Panel(
    '',
    'Versions',
    versionList({ enter, tryOut: (version) => trialForm.choose(version), fault }),
  );
  versions.element.firstElementChild!.after(fault);
  const standing = new Panel('', 'On the ladder', standingTiles);
  const trials = new Panel<Entry['trials']>('match-rows short', 'Trials', (played) =>
    played.map((trial) => matchRow(withVersions(trial), 0, `Version ${trial.version}`)),
  );

  sheet.title(
    named.length > 0 ? `The entry of ${name}` : 'My bot',
    [element('span', {}, arena.about), deadlineNote(arena.deadline)],
    arenaPicker(list, arena, 'entry', ...named),
    link(pageOf('bot', arena.id, name), 'button', 'Rating and matches'),
  );
  sheet.columns(
    [panel('upload', 'Upload a version', dropZone.element), versions.element],
    [standing.element, trialForm.element, trials.element],
  );
  await sheet.poll(async () => {
    if (isStale) await refresh();
    standing.show(standingIn(await fetchLadder(arena.id, signal), name));
  });
};
