// Hockey 2v2: the vector environment on one core, and whole PPO training on every core.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Random, train, VectorEnvironment } from '../../dist/index.js';
import { rates } from '../measure.js';

const TASK = { task: 'hockey/score', starts: { anywhere: 1 }, environments: 64 };
const PPO = { name: 'ppo', horizon: 64, minibatch: 512, epochs: 3, critic: [64, 64] };
const STEPS = 600_000;

async function stepsPerSecond(opponent) {
  const games = await VectorEnvironment.open({ ...TASK, opponents: [opponent] });
  const { size } = games.seat.action;
  const random = new Random(1);
  const actions = new Float32Array(games.rows * size);
  async function step() {
    for (let at = 0; at < actions.length; at += size) actions.set([random.next(), random.between(-1, 1)], at);
    await games.step(actions);
    return games.rows;
  }
  const [rate] = await rates([step]);
  await games.close();
  return rate;
}

/** From the first report, by when the threads are warm, to the last. Checkpoints count. */
async function samplesPerSecond(opponents, overlap) {
  const out = mkdtempSync(join(tmpdir(), 'touchline-bench-'));
  const stage = { name: 'ppo', ...TASK, opponents, algorithm: { ...PPO, overlap }, steps: STEPS };
  const reports = [];
  await train({ name: 'bench', stages: [stage] }, { out, onReport: (report) => reports.push(report) });
  rmSync(out, { recursive: true });
  const [first, last] = [reports[0], reports.at(-1)];
  return (last.steps - first.steps) / (last.seconds - first.seconds);
}

export default async function* () {
  for (const opponent of ['idle', 'tactician', 'self']) {
    const name = `Vector environment, against ${opponent}`;
    yield { name, value: await stepsPerSecond(opponent), unit: 'player steps/s' };
  }
  for (const [opponent, overlap] of [
    ['idle', false],
    ['idle', true],
    ['self', false],
  ]) {
    const name = `PPO on ${availableParallelism()} cores, against ${opponent}${overlap ? ', overlapped' : ''}`;
    yield { name, value: await samplesPerSecond(opponent, overlap), unit: 'samples/s' };
  }
}
