// What a page says of its runs in words and figures.
import type { FinalResult, RunGroup, RunSummary, TrainingSummary } from '../../server/wire.js';
import { element, type Child } from '../dom.js';
import { clockText } from '../format.js';
import { table } from '../lobby/tables.js';
import { swatch } from './colours.js';
import { figure } from './figure.js';

const MAX_SETTINGS_SHOWN = 4;

export const runsOf = ({ groups }: TrainingSummary): RunSummary[] => groups.flatMap(({ runs }) => runs);

const stateText = ({ state }: RunSummary): string => state.replace('-', ' ');

function statesText(runs: readonly RunSummary[]): string {
  if (runs.length === 1) return stateText(runs[0]);
  const states = runs.map(stateText);
  return [...new Set(states)].map((state) => `${states.filter((each) => each === state).length} ${state}`).join(', ');
}

/** The state of a run, or of all the runs, and how far they have come. */
export function statusOf(summary: TrainingSummary): HTMLElement[] {
  const runs = runsOf(summary);
  if (runs.length === 0) return [element('b', 'state running', 'starting')];
  const isGoing = runs.some(({ state }) => state === 'running');
  const worst =
    runs.find(({ state }) => state !== 'finished' && state !== 'stopped') ??
    runs.find(({ state }) => state === 'stopped');
  const [{ stage, seconds }] = runs;
  const steps = `${runs.reduce((sum, run) => sum + run.steps, 0).toLocaleString('en')} steps`;
  const details = runs.length === 1 && stage ? `${stage} · ${steps} · ${clockText(seconds)}` : steps;
  return [
    element('b', `state ${isGoing ? 'running' : (worst?.state ?? 'finished')}`, statesText(runs)),
    element('span', 'muted', details),
  ];
}

const cells = (...contents: Child[]): HTMLElement[] => contents.map((content) => element('td', {}, content));

function resultCell(result: FinalResult | undefined, runs: number): HTMLElement {
  if (!result) return element('td');
  const spread = result.deviation === undefined ? '' : ` ± ${figure(result.deviation, 2)}`;
  const count = result.runs < runs ? ` (${result.runs} of ${runs})` : '';
  return element('td', {}, element('b', {}, figure(result.mean)), element('span', 'muted', spread + count));
}

function rowsOf(
  { label, settings, runs, stage, final }: RunGroup,
  group: number,
  results: readonly string[],
): HTMLElement[][] {
  // A sweep's folders already say what differs.
  const unsaid = label.includes('=') ? [] : settings;
  const note = unsaid.slice(0, MAX_SETTINGS_SHOWN).join(' ') + (unsaid.length > MAX_SETTINGS_SHOWN ? ' …' : '');
  const name = element('th', { className: 'name', title: [label, ...settings].join('\n') }, swatch(group), label);
  if (note) name.append(element('small', 'muted name', note));
  const steps = runs.reduce((sum, run) => sum + run.steps, 0) / runs.length;
  const own = [
    name,
    ...cells(statesText(runs), stage, figure(steps)),
    ...results.map((metric) => resultCell(final[metric], runs.length)),
  ];
  const seeds = runs.map((run) => [
    element('th', { className: 'name seed', title: run.name }, `seed ${run.seed}`),
    ...cells(
      stateText(run),
      run.stage,
      figure(run.steps),
      ...results.map((metric) => metric in run.final && figure(run.final[metric])),
    ),
  ]);
  return runs.length > 1 ? [own, ...seeds] : [own];
}

/** The table of final results, which is also the key to the charts' colours. */
export function resultsOf(summary: TrainingSummary): HTMLElement[] {
  const { groups, results } = summary;
  const headings = ['State', 'Stage', 'Steps', ...results.map((metric) => metric.replace(/^episode\//, ''))];
  const rows = groups.flatMap((group, index) => rowsOf(group, index, results));
  const faults = runsOf(summary).flatMap(({ name, message }) =>
    message ? element('p', 'fault', `${name}: ${message}`) : [],
  );
  const key =
    'A setting has the mean ± the standard deviation of its seeds. On a chart, its band runs from the lowest to the highest.';
  return [
    element('h2', {}, runsOf(summary).some(({ state }) => state === 'running') ? 'Results so far' : 'Final results'),
    table([element('th', 'name', 'Run'), ...headings.map((heading) => element('th', {}, heading))], rows),
    ...(groups.some(({ runs }) => runs.length > 1) ? [element('p', 'muted key', key)] : []),
    ...faults,
  ];
}
