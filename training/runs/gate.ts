import type { ResolvedStage } from '../curriculum/resolved-stage.js';
import type { Gate } from '../curriculum/schema.js';
import { evaluate } from '../environment/evaluate.js';
import type { Matches } from './matches.js';

export interface GateResult {
  /** `winRate`, `rating` or the name of a metric. */
  readonly measure: string;
  readonly value: number;
  readonly passed: boolean;
}

export interface GateTest {
  readonly resolved: ResolvedStage;
  readonly matches: Matches;
  readonly build: string;
  /** The gate's `against`, as AGENTs. */
  readonly opponents: readonly string[];
  readonly seed: number;
}

/** Tests a build as it would really play, with no exploration. Of several opponents, the worst result counts. */
export async function judge(gate: Gate, { resolved, matches, build, opponents, seed }: GateTest): Promise<GateResult> {
  const {
    metric,
    winRate,
    rating,
    episodes,
    games,
    atLeast = winRate ?? rating ?? -Infinity,
    atMost = Infinity,
  } = gate;
  const values = [];
  for (const against of opponents) {
    if (metric !== undefined) {
      const { metrics } = await evaluate({ ...resolved.request, agent: build, against, episodes, seed });
      values.push(metrics[metric] ?? NaN);
    } else {
      const [own, other] = await matches.duel(resolved, [build, against], games, seed);
      values.push(winRate === undefined ? own.rating - other.rating : own.won / own.played);
    }
  }
  const [lowest, highest] = [Math.min(...values), Math.max(...values)];
  return {
    measure: metric ?? (winRate === undefined ? 'rating' : 'winRate'),
    value: highest > atMost || atLeast === -Infinity ? highest : lowest,
    passed: lowest >= atLeast && highest <= atMost,
  };
}
