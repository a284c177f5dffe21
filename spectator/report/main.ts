// The static report of a tournament, or of a training run.
import type { ReportParts } from '../../server/wire.js';
import { element, link, type Child } from '../dom.js';
import '../lobby/lobby.css';
import { headToHeadTable, standingsTable, table } from '../lobby/tables.js';
import { playParts } from '../recording/player.js';
import { route, type Page } from '../router.js';
import { Curves } from '../training/curves.js';
import '../training/training.css';
import { loadBot, loadIndex, simulateParts } from './parts.js';
import './report.css';

const DOWNLOADS = ['standings.csv', 'matches.csv', 'results.json'];

const panel = (title: string, children: Child[], kind = ''): HTMLElement =>
  element('section', `panel ${kind}`, element('h2', {}, title), element('div', 'panel-body', ...children));

const sheet = (header: Child[], ...panels: Child[]): HTMLElement =>
  element('div', 'lobby report', element('header', {}, ...header), ...panels);

const replayLink = (match: number): HTMLElement => link(`#/replay/${match}`, '', `match ${match + 1}`);

function runOverview({ run, reports }: ReportParts['run'], root: HTMLElement, signal: AbortSignal): void {
  const curves = new Curves(signal);
  const stages = [...new Set(reports.map(({ stage }) => stage))].join(' › ');
  const header = element('header', {}, element('h1', {}, `Touchline · ${run}`), element('p', 'muted', stages));
  root.append(element('div', 'lobby training', header, curves.element));
  curves.add(reports);
}

const overview: Page = async (root, _, signal) => {
  const index = await loadIndex<ReportParts['index' | 'run']>();
  if ('run' in index) return runOverview(index, root, signal);
  const absent = index.notEntered.map(({ agent, reason }) => element('p', 'fault', `${agent}: ${reason}`));
  root.append(
    sheet(
      [element('h1', {}, `Touchline · ${index.format}`), ...DOWNLOADS.map((file) => link(file, 'button', file))],
      panel(
        'Standings',
        standingsTable(index, (place) => `#/bot/${place}`),
        'standings',
      ),
      absent.length > 0 && panel('Not entered', absent),
      panel('Head to head', headToHeadTable(index), 'head-to-head'),
    ),
  );
};

function matchesTable({ matches }: ReportParts['bot']): HTMLElement {
  const headings = ['Against', 'Score', 'Result', 'Status', 'Replay'].map((heading, column) =>
    element('th', column === 0 ? 'name' : '', heading),
  );
  const rows = matches.map(({ match, opponent, score, outcome, status }) => [
    element('th', 'name', opponent),
    ...[score.join('–'), outcome, status, replayLink(match)].map((cell) => element('td', {}, cell)),
  ]);
  return table(headings, rows);
}

const bot: Page = async (root, place) => {
  const [{ standings }, dossier] = await Promise.all([loadIndex(), loadBot(Number(place))]);
  const notes = dossier.notes.flatMap(({ match, message, log }) => [
    element('p', {}, replayLink(match)),
    message && element('pre', 'fault', message),
    log && element('pre', {}, log),
  ]);
  root.append(
    sheet(
      [element('h1', {}, standings[Number(place)].agent), link('#/', 'button', '‹ Standings')],
      notes.length > 0 && panel(dossier.notes.some(({ log }) => log) ? 'Faults and logs' : 'Faults', notes),
      panel('Matches', [matchesTable(dossier)]),
    ),
  );
};

const replay: Page = async (root, match, signal) => {
  const { matchView } = await playParts(simulateParts(Number(match)), root, signal);
  matchView.corner.prepend(link('#/', 'button', '‹ Standings'));
};

route({ '': overview, bot, replay });
