// A racing agent on a folder of circuits: its laps against pursuit's, and its races against a rival from both grid orders.
// Usage: node bench/circuits.js FOLDER AGENT [RIVAL]
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { evaluate, planMatch, playMatch } from '../dist/index.js';

const SEED = 31337;
const [folder, agent, rival] = process.argv.slice(2);
const tracks = readdirSync(folder)
  .filter((name) => name.endsWith('.csv'))
  .map((name) => join(folder, name));

async function timeTrial(driver, track) {
  const request = { task: 'racing/time-trial', options: { track }, rewards: { sawing: 1 }, episodes: 1, seed: SEED };
  const { metrics } = await evaluate({ ...request, agent: driver });
  // The root mean square of the steering's movement in a step, where lock to lock is 2.
  return { ...metrics, steering: Math.sqrt(metrics['reward/sawing'] / (10 * metrics.seconds)) };
}

async function race(track, side) {
  const agents = [rival].toSpliced(side, 0, agent);
  const plan = await planMatch({ arena: 'racing', agents, options: { track, players: 4 }, seed: SEED });
  const { score, teams } = (await playMatch(plan)).result;
  const [atFault, rivalAtFault] = [side, 1 - side].map((team) => teams[team].stats.atFault);
  return { points: score[side] / (score[0] + score[1]), atFault, rivalAtFault };
}

const meansOf = (rows) =>
  Object.fromEntries(
    Object.keys(rows[0]).map((name) => [name, rows.reduce((sum, row) => sum + row[name], 0) / rows.length]),
  );

const rows = {};
for (const track of tracks) {
  const [own, pursuit] = [await timeTrial(agent, track), await timeTrial('pursuit', track)];
  rows[basename(track, '.csv')] = {
    lapTime: own.lapTime,
    percentFaster: 100 * (1 - own.lapTime / pursuit.lapTime),
    cleanLaps: own.cleanLaps,
    steering: own.steering,
    pursuitSteering: pursuit.steering,
    ...(rival && meansOf([await race(track, 0), await race(track, 1)])),
  };
}
rows.mean = meansOf(Object.values(rows));
console.table(JSON.parse(JSON.stringify(rows), (_, value) => (typeof value === 'number' ? +value.toFixed(3) : value)));
