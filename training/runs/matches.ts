import { isDeepStrictEqual } from 'node:util';
import { Inputs } from '../../agents/inputs.js';
import type { Options } from '../../core/arena.js';
import { InputError } from '../../core/errors.js';
import { MatchPool } from '../../server/match/pool.js';
import { Draw } from '../../server/tournament/draw.js';
import { planTournament } from '../../server/tournament/plan.js';
import { playFixtures } from '../../server/tournament/play-fixtures.js';
import { tabulate, type Outcome, type Table } from '../../server/tournament/standings.js';
import { watchingInputs } from '../../server/tournament/watch-inputs.js';
import type { ResolvedStage } from '../curriculum/resolved-stage.js';
import { VectorEnvironment } from '../environment/vector-environment.js';

/** The metric by which a task with an arena of its own says who won: 1, a half or 0. */
export const POINTS = 'points';

/** Real matches of a stage's arena, through the loop that tournaments use. */
export class Matches {
  private readonly pool: MatchPool;

  constructor(workers: number) {
    this.pool = new MatchPool(workers);
  }

  /** Plays `games` between two AGENTs, and returns the first one's standing and then the second's. */
  async duel(
    resolved: ResolvedStage,
    agents: [string, string],
    games: number,
    seed: number,
  ): Promise<Table['standings']> {
    const arena = resolved.task.task.arena as string;
    const plan = await planTournament({ arena, options: matchOptions(resolved), agents, games, seed });
    const outcomes: Outcome[] = [];
    const inputs = plan.entrants.map((agent) => new Inputs(agent));
    await watchingInputs(inputs, this.pool, (executor) =>
      playFixtures(plan, new Draw(plan).meeting(0, 1), executor, ({ entrants }, { result }) => {
        const fault = result.teams.find(({ status }) => status !== 'ok');
        // A forfeit would pass for a win.
        if (fault) throw new InputError(`A match ended early (${fault.status}): ${fault.message}`);
        outcomes.push({ entrants, result });
      }),
    );
    const { standings } = tabulate(plan.entrants, outcomes);
    return standings[0].agent === agents[0] ? standings : standings.toReversed();
  }

  /** What each of two AGENTs takes from `games`. A task with an arena of its own plays episodes in their place. */
  async points(resolved: ResolvedStage, agents: [string, string], games: number, seed: number): Promise<number[]> {
    if (typeof resolved.task.task.arena === 'string') {
      return (await this.duel(resolved, agents, games, seed)).map(({ won, drawn }) => won + drawn / 2);
    }
    const { task, options } = resolved.request;
    const [teacher, rival] = agents;
    const vector = await VectorEnvironment.open({
      task,
      options,
      teacher,
      teacherPlays: true,
      opponents: [rival],
      environments: games,
      seed,
    });
    // Only each one's first episode counts, so that short ones count no more often.
    const points = new Map<number, number>();
    try {
      while (points.size < games) {
        await vector.step(await vector.advise());
        for (const { environment, metrics } of vector.finished) {
          if (!points.has(environment)) points.set(environment, metrics[POINTS]);
        }
      }
    } finally {
      await vector.close();
    }
    const total = [...points.values()].reduce((sum, each) => sum + each);
    return [total, games - total];
  }

  close(): Promise<void> {
    return this.pool.close();
  }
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
