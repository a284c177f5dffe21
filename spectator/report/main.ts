// The static report of a tournament, or of training runs.
import type { Recording, ReportParts } from '../../server/wire.js';
import { drawAnalysis } from '../analysis/analysis.js';
import { MatchSummary } from '../analysis/match-summary.js';
import { element, link, notice, type Child } from '../dom.js';
import { figureText, scoreText } from '../format.js';
import { addInspector } from '../inspect/inspector.js';
import '../lobby/lobby.css';
import { headToHeadTable, standingsTable, table } from '../lobby/tables.js';
import { forfeitNotes, verdictText } from '../match-view/verdict.js';
import { playParts } from '../recording/player.js';
import { route, type Page } from '../router.js';
import { panel } from '../sheet/parts.js';
import { TrainingSheet } from '../training/sheet.js';
import { inspectorSource, loadBot, loadIndex, simulateParts } from './parts.js';
import './report.css';

const DOWNLOADS = ['standings.csv', 'matches.csv', 'results.json'];

const sheet = (header: Child[], ...panels: Child[]): HTMLElement =>
  element('div', 'lobby report', element('header', {}, ...header), ...panels);

const standingsLink = (): HTMLElement => link('#/', 'button', '‹ Standings');

const replayLink = (match: number): HTMLElement => link(`#/replay/${match}`, '', `match ${match + 1}`);

function trainingOverview(summary: ReportParts['training'], root: HTMLElement, signal: AbortSignal): void {
  const sheet = new TrainingSheet(signal, link('results.csv', 'button', 'results.csv'));
  root.append(sheet.element);
  sheet.show(summary);
}

const overview: Page = async (root, _, signal) => {
  const index = await loadIndex<ReportParts['index' | 'training']>();
  if ('charts' in index) return trainingOverview(index, root, signal);
  document.title = index.title!;
  const downloads = element('nav', 'actions', ...DOWNLOADS.map((file) => link(file, 'button', file)));
  const absent = index.notEntered.map(({ agent, reason }) => element('p', 'fault', `${agent}: ${reason}`));
  root.append(
    sheet(
      [element('h1', {}, index.title), downloads],
      panel('standings', 'Standings', ...standingsTable({ ...index, title: undefined }, (place) => `#/bot/${place}`)),
      absent.length > 0 && panel('', 'Not entered', ...absent),
      panel('head-to-head', 'Head to head', ...headToHeadTable(index)),
    ),
  );
};

function matchesTable({ matches }: ReportParts['bot']): HTMLElement {
  const headings = ['Against', 'Score', 'Result', 'Replay', 'Maps'].map((heading, column) =>
    element('th', column === 0 ? 'name' : '', heading),
  );
  const rows = matches.map(({ match, opponent, score, outcome, status }) => [
    element('th', 'name', opponent),
    element('td', {}, score.map(figureText).join('–')),
    element('td', 'outcome', status === 'ok' ? outcome : `${outcome} (${status})`),
    element('td', {}, replayLink(match)),
    element('td', {}, link(`#/maps/${match}`, '', 'maps')),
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
      [element('h1', {}, standings[Number(place)].agent), standingsLink()],
      notes.length > 0 && panel('', dossier.notes.some(({ log }) => log) ? 'Faults and logs' : 'Faults', ...notes),
      panel('', 'Matches', matchesTable(dossier)),
    ),
  );
};

const replay: Page = async (root, match, signal) => {
  const player = await playParts(simulateParts(Number(match)), root, signal);
  addInspector(player, inspectorSource(Number(match)), signal);
  player.matchView.corner.prepend(standingsLink(), link(`#/maps/${match}`, 'button', 'Maps'));
};

const maps: Page = async (root, match, signal) => {
  const parts = simulateParts(Number(match));
  const progress = element('progress', { ariaLabel: 'Simulated so far' });
  root.append(notice('Simulating the match…', progress));
  const { view, frames, result, lastStep }: Required<Recording> = (await parts.next()).value;
  const summary = new MatchSummary(view);
  summary.add(frames);
  for await (const { frames, error } of parts) {
    if (signal.aborted) return;
    if (error) throw new Error(error);
    summary.add(frames);
    progress.value = frames.at(-1)!.step / lastStep;
  }
  const ways = element('nav', 'actions', link(`#/replay/${match}`, 'button primary', 'Watch'), standingsLink());
  root.replaceChildren(
    sheet(
      [element('h1', {}, view.agents.join(' v ')), ways],
      panel('', `${verdictText(result)}, ${scoreText(result.score)}`, ...forfeitNotes(result), drawAnalysis(summary)),
    ),
  );
};

route({ '': overview, bot, replay, maps });
