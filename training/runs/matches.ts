import { isDeepStrictEqual } from 'node:util';
import { Inputs } from '../../agents/inputs.js';
import type { Options } from '../../core/arena.js';
import { InputError } from '../../core/errors.js';
import type { MatchPool } from '../../server/match/pool.js';
import type { ConditionsRequest } from '../../server/match/spec.js';
import { Draw } from '../../server/tournament/draw.js';
import { planTournament } from '../../server/tournament/plan.js';
import { playFixtures } from '../../server/tournament/play-fixtures.js';
import { tabulate, type Outcome, type Standing } from '../../server/tournament/standings.js';
import { watchingInputs } from '../../server/tournament/watch-inputs.js';
import type { ResolvedStage } from '../curriculum/resolved-stage.js';
import { playedBy } from '../environment/evaluate.js';
import type { FinishedEpisode } from '../environment/vector-environment.js';
import type { Results } from './league.js';

/** The metric by which a task with an arena of its own says who won: 1, a half or 0. */
export const POINTS = 'points';

/** Of the episodes whose metrics say who won. */
export function resultsOf(episodes: readonly FinishedEpisode[]): Results {
  const each = episodes.map(({ metrics }) =>
    'lost' in metrics ? (1 + metrics.won - metrics.lost) / 2 : metrics[POINTS],
  );
  const known = each.filter(Number.isFinite);
  return { points: known.reduce((sum, points) => sum + points, 0), games: known.length };
}

/** So many real matches of an arena, through the loop that tournaments use. */
interface Duel {
  readonly agents: [string, string];
  readonly games: number;
  readonly seed: number;
}

export const standingsAfter = (pool: MatchPool, resolved: ResolvedStage, duel: Duel): Promise<Standing[]> =>
  playDuel(pool, { arena: resolved.task.task.arena as string, options: matchOptions(resolved) }, duel);

/** The first agent's standing, and then the second's. */
export async function playDuel(pool: MatchPool, conditions: ConditionsRequest, duel: Duel): Promise<Standing[]> {
  const plan = await planTournament({ ...conditions, ...duel });
  const outcomes: Outcome[] = [];
  const inputs = plan.entrants.map((agent) => new Inputs(agent));
  await watchingInputs(inputs, pool, (executor) =>
    playFixtures(plan, new Draw(plan).meeting(0, 1), executor, ({ entrants }, { result }) => {
      const fault = result.teams.find(({ status }) => status !== 'ok');
      // A forfeit would pass for a win.
      if (fault) throw new InputError(`A match ended early (${fault.status}): ${fault.message}`);
      outcomes.push({ entrants, result });
    }),
  );
  const { standings } = tabulate(plan.entrants, outcomes);
  return standings[0].agent === duel.agents[0] ? [...standings] : standings.toReversed();
}

/** What each agent takes. A task with an arena of its own plays episodes in place of matches. */
export async function pointsAfter(pool: MatchPool, resolved: ResolvedStage, duel: Duel): Promise<number[]> {
  if (typeof resolved.task.task.arena === 'string')
    return (await standingsAfter(pool, resolved, duel)).map(({ won, drawn }) => won + drawn / 2);
  const { task, options } = resolved.request;
  const { agents, games, seed } = duel;
  const request = { task, options, opponents: [agents[1]], environments: games, seed };
  // Only each one's first episode counts, so that short ones count no more often.
  const points = new Map<number, number>();
  for await (const { environment, metrics } of playedBy(agents[0], request, () => points.size === games))
    if (!points.has(environment)) points.set(environment, metrics[POINTS]);
  const total = [...points.values()].reduce((sum, each) => sum + each);
  return [total, games - total];
}

/** A match is played by the arena's defaults, other than the stage's own options and those that shape the layouts. */
function matchOptions({ stage, task: { arena, options } }: ResolvedStage): Options {
  const defaults = arena.options.parse({}) as Options;
  const layoutsUnder = (chosen: Options): unknown[] => [arena.rules(chosen).observation, arena.rules(chosen).action];
  const shapesLayouts = (name: string): boolean =>
    !isDeepStrictEqual(layoutsUnder(options), layoutsUnder({ ...options, [name]: defaults[name] }));
  // A stage's `seconds` is only the length of its episodes.
  const isKept = (name: string): boolean => name !== 'seconds' && (name in stage.options || shapesLayouts(name));
  return Object.fromEntries(Object.entries(options).filter(([name]) => isKept(name)));
}
