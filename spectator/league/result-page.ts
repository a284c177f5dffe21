import type { Trial } from '../../server/service/class-wire.js';
import type { MatchRecord } from '../../server/service/wire.js';
import type { MatchResult, Recording } from '../../server/wire.js';
import { pageOf } from '../addresses.js';
import { analysis } from '../analysis/analysis.js';
import { fetchRecording, isUnauthorised } from '../api.js';
import { element, embedded, link, messageOf, notice, type Child } from '../dom.js';
import { clockText, figureText, wordsOf } from '../format.js';
import { table } from '../lobby/tables.js';
import { forfeitNotes, namesIn, sideNames, verdictText } from '../match-view/verdict.js';
import { fetchParts } from '../recording/parts.js';
import { addInspector } from '../inspect/inspector.js';
import { servedSource } from '../inspect/served.js';
import { playParts, type RecordingPlayer } from '../recording/player.js';
import { saveLink } from '../recording/save-link.js';
import type { Page } from '../router.js';
import { badge, panel, when } from '../sheet/parts.js';
import { Sheet } from '../sheet/sheet.js';
import { signInPanel } from '../sheet/sign-in.js';
import { fetchResult } from './api.js';
import { withVersions } from './match-rows.js';
import { isLadder } from './tournaments.js';
import { output } from './versions.js';

type Shown = MatchResult | MatchRecord | Trial;

/** Where the match belongs. */
function context(result: Shown): Child[] {
  if ('entrant' in result) return [badge('Trial'), element('span', {}, 'It does not count')];
  if (!('tournament' in result)) return [];
  if (isLadder({ id: result.tournament })) return [link(pageOf('ladder', result.arena), 'underlined', 'Ladder')];
  return [link(pageOf('tournament', result.tournament), 'underlined', 'Tournament')];
}

function scoreline(result: Shown): HTMLElement {
  const sides = sideNames(namesIn(result)).map((name, side) => {
    const { agent, hash } = result.teams[side];
    const bot = 'tournament' in result ? agent : 'entrant' in result && side === 0 && result.entrant;
    return element(
      'div',
      side === result.winner ? 'side winner' : 'side',
      element('b', {}, figureText(result.score[side])),
      bot ? link(pageOf('bot', result.arena, bot), 'name underlined', name) : element('span', 'name', name),
      'at' in result && element('code', 'name', hash),
    );
  });
  // The log has the rest of an error.
  const teams = result.teams.map((team) => ({ ...team, message: team.message?.split('\n')[0] }));
  const notes = forfeitNotes({ ...result, teams });
  return element('section', 'panel scoreline', element('div', 'sides', ...sides), ...notes);
}

function statistics(result: MatchResult): Child {
  const stats = Object.keys(result.teams[0].stats);
  const headings = [
    element('th', 'name'),
    ...sideNames(namesIn(result)).map((name) => element('th', { title: name }, name)),
  ];
  const rows = stats.map((stat) => [
    element('th', { className: 'name', scope: 'row' }, wordsOf(stat)),
    ...result.teams.map(({ stats }) =>
      element('td', {}, Number.isFinite(stats[stat]) ? String(Number(stats[stat].toFixed(2))) : '–'),
    ),
  ]);
  return stats.length > 0 && panel('statistics', 'Statistics', table(headings, rows));
}

/** The server sends a bot's log, and more than the first line of its error, to its owner alone. */
function logs(result: MatchResult): Child[] {
  const names = sideNames(namesIn(result));
  return result.teams.map(({ message, log }, side) => {
    const parts = [output('Error', message, 'fault'), output('Output', log)];
    return (log || message?.includes('\n')) && panel('logs', `Log of ${names[side]}`, ...parts);
  });
}

/** `#/result/ID`: a finished match, with its replay, its statistics and its logs. */
export const resultPage: Page = async (root, id, signal) => {
  const sheet = await Sheet.open(root, signal);
  if (!sheet) return;
  const parts = fetchParts(id, signal);
  const opening: Promise<Recording> = parts.next().then(({ value }) => value);
  // An invitation opens its own match's recording to somebody with no token.
  const isRefused = opening.then(() => false, isUnauthorised);
  const { caller, hasLadder } = sheet.session;
  if (!caller && (await isRefused)) return sheet.across(signInPanel(sheet.session, 'spectator'));
  // A room's match has no record beside its recording.
  const record = caller && hasLadder ? await fetchResult(id, signal).catch(() => undefined) : undefined;
  const result = record && 'entrant' in record ? withVersions(record) : (record ?? (await opening).result);
  if (signal.aborted) return;
  if (!result) return location.replace(pageOf('recording', id));

  const screen = embedded(element('div', 'screen'));
  const facts = [result.arena, clockText(result.seconds), `seed ${result.seed}`].map((fact) =>
    element('span', {}, fact),
  );
  sheet.title(
    verdictText(result),
    [...context(result), record && when(record.at), ...facts],
    link(pageOf('recording', id), 'button', 'Full view'),
    saveLink(id, result),
  );
  sheet.across(scoreline(result));
  sheet.columns([screen, ...logs(result)], [statistics(result)]);

  const analyse = (recording: Recording): void => {
    const maps = analysis(recording);
    if (maps) sheet.across(panel('', 'Analysis', maps));
  };
  async function* whole(): typeof parts {
    yield await opening;
    yield* parts;
  }
  const inspect = (player: RecordingPlayer): void => addInspector(player, servedSource(id, signal), signal);
  await playParts(whole(), screen, signal, analyse).then(inspect, async (error: unknown) => {
    screen.replaceChildren(notice('The replay cannot be shown', element('p', {}, messageOf(error))));
    // The maps need no WebGL.
    await fetchRecording(id, signal).then(analyse, () => {});
  });
};
