import type { FinalResult, RunGroup, TrainingSummary } from '../server/wire.js';
import { table } from './output.js';

/** The page and the CSV have them all. */
const MAX_RESULTS = 3;

const figure = (value: number): string => String(Number(value.toPrecision(3)));

function resultText(result: FinalResult | undefined, { runs }: RunGroup): string {
  if (!result) return '';
  const spread = result.deviation === undefined ? '' : ` ± ${figure(result.deviation)}`;
  return `${figure(result.mean)}${spread}${result.runs < runs.length ? ` (${result.runs} of them)` : ''}`;
}

function statesText({ runs }: RunGroup): string {
  const states = runs.map(({ state }) => state);
  return [...new Set(states)].map((state) => `${states.filter((each) => each === state).length} ${state}`).join(', ');
}

/** A row for each setting, with the mean and the standard deviation over its seeds. */
export function describeRuns({ groups, results }: Pick<TrainingSummary, 'groups' | 'results'>, page?: string): string {
  const shown = results.slice(0, MAX_RESULTS);
  const rows = groups.map((group) => [
    ...[group.label, statesText(group), group.stage ?? ''],
    ...shown.map((metric) => resultText(group.final[metric], group)),
  ]);
  return `${table([['Setting', 'Runs', 'Stage', ...shown], ...rows], 3)}${page ? `\n\nOpen ${page}` : ''}`;
}
