import { execFile } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from '@jest/globals';
import { readBuild } from '../../dist/agents/onnx/build.js';
import { readCheckpoint } from '../../dist/training/runs/checkpoint.js';
import { COMMAND, scratchFolder, signalledAt, touchline } from '../support/cli.js';
import { curveIn, homing, library } from './support.js';

const { enrol } = await import('../../dist/training/runs/league.js');
const { readTrainable } = await import('../../dist/training/runs/trainable.js');
const { Random, train } = library;
const scratch = scratchFolder();
const run = (name, curriculum, options) => train(curriculum, { out: scratch.path(name), workers: 1, ...options });
const fileOf = (name, curriculum) => scratch.write(`${name}.yaml`, JSON.stringify(curriculum));

const signalAt = (lines, signal, file, out) =>
  signalledAt(join(out, 'metrics.jsonl'), lines, signal, ['train', file, '--out', out, '--workers', '1']);

describe('resuming', () => {
  test('after kill -9 gives the very curve, league and build of a run that was left alone', async () => {
    const defaults = {
      task: 'hockey/score',
      options: { seconds: 3 },
      environments: 4,
      algorithm: { name: 'ppo', horizon: 16, minibatch: 64, critic: [8] },
      reportEvery: 1,
      checkpointEvery: 4,
    };
    const stages = [
      { name: 'first', policy: { hidden: [8] }, steps: 256 },
      {
        name: 'second',
        opponents: ['league', 'self', 'stage:first', 'random'],
        league: { rivals: 1, games: 2 },
        steps: 2560,
      },
    ];
    const file = fileOf('league', { defaults, stages });
    const [whole, killed] = [scratch.path('whole'), scratch.path('killed')];
    await train(file, { out: whole, workers: 1 });
    await signalAt(10, 'SIGKILL', file, killed);
    expect(readCheckpoint(join(killed, 'checkpoint')).records.at(-1)).toMatchObject({
      name: 'second',
      finished: false,
    });

    expect((await train(file, { out: killed, workers: 1 })).status).toBe('finished');
    expect(curveIn(killed)).toEqual(curveIn(whole));
    expect(readBuild(join(killed, 'agent')).hash).toBe(readBuild(join(whole, 'agent')).hash);
    const { league } = readCheckpoint(join(whole, 'checkpoint'));
    expect(league).toHaveLength(4);
    expect(readCheckpoint(join(killed, 'checkpoint')).league).toEqual(league);
  });

  test('after Ctrl-C loses no step, and --minutes stops it again with a build', async () => {
    const [file, out] = [fileOf('endless', homing({ steps: '1B' })), scratch.path('endless')];
    expect(await signalAt(2, 'SIGINT', file, out)).toEqual([130, null]);
    const { steps } = curveIn(out).at(-1);
    expect(readBuild(join(out, 'agent')).training.steps).toBe(steps);

    const { code, json } = await touchline(['train', file, '--out', out, '--minutes', 0.001, '--workers', 1, '--json']);
    expect([code, json.status, json.steps]).toEqual([0, 'stopped', steps + 256]);
    expect(readdirSync(join(out, 'tensorboard'))).toHaveLength(2);
  });

  test('says what differs, and refuses only what would rewrite the past', async () => {
    await run('changed', homing({}));
    const rewritten = run('changed', homing({ algorithm: { gamma: 0.5 } }), { seed: 2 });
    await expect(rewritten).rejects.toThrow(/stage0.algorithm.gamma was 0.9, and is now 0.5\n {2}the seed was 0/);
    const notices = [];
    const { steps } = await run('changed', homing({}, {}), { onNotice: (text) => notices.push(text) });
    expect([steps, notices]).toEqual([2048, [expect.stringContaining('the stage stage1 was added')]]);
  });

  test('refuses a damaged checkpoint, a folder in use, and results without a checkpoint', async () => {
    const { agent } = await run('damaged', homing({}));
    const file = scratch.path('damaged/checkpoint');
    writeFileSync(file, readFileSync(file).fill(0, 100, 110));
    await expect(run('damaged', homing({}))).rejects.toThrow('it is damaged');
    scratch.write('busy/lock', String(process.ppid));
    await expect(run('busy', homing({}))).rejects.toThrow(`Process ${process.ppid} is training`);
    cpSync(agent, scratch.path('foreign/agent'), { recursive: true });
    await expect(run('foreign', homing({}))).rejects.toThrow('a new run would overwrite them');
  });
});

describe('the last checkpoint and build survive', () => {
  test('a loss that turns NaN', async () => {
    const { status, message, steps, agent } = await run('nan', homing({}, { algorithm: { learningRate: 1e30 } }));
    expect([status, steps]).toEqual(['diverged', 1024]);
    expect(message).toMatch(/^The (loss|gradient) turned (NaN|Infinity) in the stage stage1/);
    expect(readBuild(agent).hash).toBe(readBuild(scratch.path('nan/stages/stage0')).hash);
  });

  test('a disk that fills in the middle of a write', async () => {
    const [file, out] = [fileOf('full', homing({ steps: '1B', policy: { hidden: [128, 128] } })), scratch.path('full')];
    await train(file, { out, workers: 1, minutes: 1e-6 });
    const before = readFileSync(join(out, 'checkpoint'));
    // In blocks of 512 bytes: room for the networks, and not for the checkpoint.
    const limited = ['-c', 'ulimit -f 300; exec "$@"', 'sh', process.execPath, COMMAND, 'train', file, '--out', out];
    const failure = await promisify(execFile)('sh', [...limited, '--minutes', '0.001']).catch((error) => error);
    expect([failure.code, failure.stderr]).toEqual([2, expect.stringContaining('Cannot write the run')]);
    expect(readFileSync(join(out, 'checkpoint')).equals(before)).toBe(true);
    expect(readBuild(join(out, 'agent')).name).toBe('homing');
  });
});

describe('stages', () => {
  test('a gate promotes early, and one that is never met ends the run until the budget grows', async () => {
    const gated = (atMost) => ({ gate: { metric: 'distance', atMost, episodes: 5 }, checkpointEvery: 1 });
    const curriculum = homing({ ...gated(99), minSteps: 512 }, gated(-1), {});
    const { status, stages } = await run('gated', curriculum);
    expect([status, stages.map(({ steps, gate }) => [steps, gate.passed])]).toEqual([
      'gate-failed',
      [
        [512, true],
        [1024, false],
      ],
    ]);
    expect((await run('gated', curriculum, { set: { 'stage1.steps': 1280 } })).stages[1].steps).toBe(1280);
  });

  test('gates of win rate and rating play real matches', async () => {
    const defaults = { task: 'hockey/touch', environments: 4, algorithm: { name: 'ppo', minibatch: 64 }, steps: 1 };
    const against = { against: 'tactician', games: 2 };
    const stages = [
      { name: 'rated', gate: { rating: -5000, ...against } },
      { name: 'won', gate: { winRate: 0.5, ...against } },
    ];
    const [rated, won] = (await run('matches', { name: 'matches', defaults, stages })).stages;
    expect(rated.gate).toMatchObject({ measure: 'rating', passed: true });
    expect(rated.gate.value).toBeLessThan(-100);
    expect(won.gate).toEqual({ measure: 'winRate', value: 0, passed: false });
  });

  test("one starts from another run's build, keeps what it freezes, and takes a reward from a module", async () => {
    const { agent: from } = await run('base', homing({}));
    const rewards = { [scratch.write('east.mjs', 'export default ({ x }) => x;')]: 0.01 };
    const { agent } = await run('tuned', homing({ from, freeze: 'policy/0', rewards }));
    const [before, after] = await Promise.all([from, agent].map(readTrainable));
    for (const name of ['policy/0/weight', 'normaliser/mean']) expect(after[name]).toEqual(before[name]);
    expect(after['policy/1/weight']).not.toEqual(before['policy/1/weight']);
    expect(curveIn(scratch.path('tuned'))[0].metrics).toHaveProperty(['episode/reward/east']);

    const elsewhere = { name: 'other', stages: [{ name: 'a', task: 'hockey', algorithm: 'ppo', steps: 1, from }] };
    await expect(run('other', elsewhere)).rejects.toThrow(/The build "homing" .* is for homing-v1, not hockey-v1/);
  });

  test("a mistake that shows only on a worker thread is still the user's", async () => {
    const file = fileOf('late', homing({ rewards: { broken: 1 } }));
    const { code, stderr } = await touchline(['train', file, '--out', scratch.path('late'), '--workers', 1]);
    expect([code, stderr]).toEqual([2, expect.stringContaining('touchline: The reward broken gave NaN')]);
  });
});

test('a league rates its members by their results, and retires the weakest', async () => {
  const league = [];
  for (const strength of [2, 1, 3, 4]) {
    const duel = async (rival) => (strength > Number(rival) ? [3, 1] : [1, 3]);
    await enrol(league, String(strength), { size: 3, rivals: 3 }, new Random(1), duel);
  }
  expect(league.toSorted((a, b) => a.rating - b.rating).map(({ name }) => name)).toEqual(['2', '3', '4']);
});

test('past selves of another layout leave the league', async () => {
  const defaults = {
    task: 'hockey/score',
    from: 'scratch',
    policy: { hidden: [4] },
    opponents: 'league',
    league: { games: 2 },
    environments: 2,
    algorithm: { name: 'ppo', horizon: 8, minibatch: 16, critic: [4] },
    steps: 16,
  };
  const stages = [1, 2].map((players) => ({ name: `with${players}`, options: { players, seconds: 1 } }));
  expect((await run('growing', { name: 'growing', defaults, stages })).status).toBe('finished');
  expect(readCheckpoint(scratch.path('growing/checkpoint')).league.map(({ name }) => name)).toEqual(['16']);
});

test('a layer of the critic whose shape has changed starts afresh, and one that has not is kept', async () => {
  const still = (critic) => ({ algorithm: { critic, learningRate: 0 }, steps: 256 });
  await run('reshaped', homing(still([8, 8, 4]), still([8, 4, 8]), still([8, 8, 4])));
  const [first, second, third] = await Promise.all(
    [0, 1, 2].map((at) => readTrainable(scratch.path(`reshaped/stages/stage${at}`))),
  );
  expect([...third['critic/0/weight']]).toEqual([...first['critic/0/weight']]);
  expect(second['critic/2/weight']).toHaveLength(first['critic/2/weight'].length);
  expect([...second['critic/2/weight']]).not.toEqual([...first['critic/2/weight']]);
});
