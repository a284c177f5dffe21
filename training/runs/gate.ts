import type { ResolvedStage } from '../curriculum/resolved-stage.js';
import type { Gate } from '../curriculum/schema.js';
import { evaluate } from '../environment/evaluate.js';
import type { GateResult } from './checkpoint.js';
import { standingsAfter } from './matches.js';
import type { Run } from './run.js';

/** Tests the run's build as it would really play, with no exploration. Of several opponents, the worst result counts. */
export async function judge(gate: Gate, run: Run, resolved: ResolvedStage): Promise<GateResult> {
  const { metric, winRate, rating, episodes, games } = gate;
  const { atLeast = winRate ?? rating ?? -Infinity, atMost = Infinity } = gate;
  const [agent, seed] = [run.folder.agent, run.seedFor('gate')];
  const values = [];
  for (const label of [gate.against].flat()) {
    const against = run.agentOf(resolved, label);
    if (metric !== undefined) {
      const { metrics } = await evaluate({ ...resolved.request, agent, against, episodes, seed });
      values.push(metrics[metric] ?? NaN);
    } else {
      const [own, other] = await standingsAfter(run.pool, resolved, { agents: [agent, against], games, seed });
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
