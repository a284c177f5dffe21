import { describe, expect, test } from '@jest/globals';
import { readBuild } from '../../dist/agents/onnx/build.js';
import { football } from '../../dist/arenas/football/rules/arena.js';
import { OBSERVED } from '../../dist/arenas/football/rules/observation.js';
import { Session } from '../../dist/training/bridge/session.js';
import { evaluate } from '../../dist/index.js';
import { VectorEnvironment } from '../../dist/training/environment/vector-environment.js';
import { examplesIn, frameOf } from '../../dist/arenas/football/dynamics/trajectory.js';
import { OUTCOME } from '../../dist/arenas/football/dynamics/network.js';
import { FEATURES } from '../../dist/arenas/football/dynamics/features.js';
import { fromRoot, scratchFolder } from '../support/cli.js';
import { library } from '../training/support.js';

const folder = scratchFolder();
const task = 'football/team';
const SKETCH = { physics: 'sketch' };
const DUEL = football.options.parse({ players: 1 });
const rowOf = (table, size, row) => [...table.subarray(row * size, (row + 1) * size)];

test('playbook beats idle from either end', async () => {
  const { metrics } = await evaluate({ task, options: SKETCH, agent: 'playbook', episodes: 10 });
  expect(metrics.points).toBe(1);
  expect(metrics.scored).toBeGreaterThan(2);
});

test('the goals and the advance of the ball sum to zero over the teams', async () => {
  const rewards = { goal: 1, ballAdvance: 1 };
  const request = { task, options: SKETCH, rewards, teacher: 'playbook', opponents: ['self'] };
  const games = await VectorEnvironment.open(request);
  let earned = 0;
  for (let step = 0; step < 200; step++) {
    await games.step(await games.advise());
    expect(games.rewards[0] + games.rewards[2]).toBeCloseTo(0, 5);
    earned += Math.abs(games.rewards[0]);
  }
  expect(earned).toBeGreaterThan(5);
  await games.close();
});

test('the body has no fields there but its velocity, and Python is told so', async () => {
  const games = await VectorEnvironment.open({ task, options: SKETCH });
  const known = rowOf(games.observations, OBSERVED.position, 0).flatMap((value, at) => (isNaN(value) ? [] : [at]));
  expect(known).toEqual([0, 1, 2].map((axis) => OBSERVED.velocity + axis));
  await games.close();
  const request = { task, options: SKETCH, opponents: ['idle'], actions: 'all', num_games: 1, workers: 1, worker: 0 };
  await expect(Session.open(request)).rejects.toThrow(/The sketch has no bodies/);
});

test("a match's own referee stands players up there", async () => {
  const helpedUp = async (standUpAfter) => {
    const request = { task, options: { ...SKETCH, standUpAfter }, agent: 'playbook', against: 'self', episodes: 2 };
    const { falls, getUps } = (await evaluate(request)).metrics;
    return 1 - getUps / falls;
  };
  expect(await helpedUp(0.2)).toBeGreaterThan(0.8);
  expect(await helpedUp(0)).toBeLessThan(0.3);
});

describe('examples', () => {
  /** One player runs along z at 1 m/s, strikes the ball in step 1 and lies fallen from frame 7. `side` mirrors it all. */
  function run(side, kickOffAt) {
    const frames = Array.from({ length: 10 }, (_, step) => {
      const play = {
        ball: { position: { x: side * 0.3, z: 0.6 }, velocity: step < 2 ? { x: 0, z: 0 } : { x: side * 1, z: 4 } },
        players: [{ pose: [0, 1, 0.2 * step, 0, 0, 0, 1] }, { pose: [side * 0.8, 1, 1, 0, 1, 0, 0] }],
        hasFallen: (player) => player === 0 && step >= 7,
        lastContact: { player: step < 2 ? -1 : 0 },
        stepsSinceContact: () => 6 * (step - 2) + 5,
      };
      const orders = Float32Array.of(2, side * 0.3, 9, 0, side * 2, 0);
      return frameOf(play, orders, step === kickOffAt);
    });
    return examplesIn([frames], DUEL);
  }

  test('tell how a player sped up, struck the ball, and stumbled before it fell', () => {
    const ofStep = (step) => rowOf(run(1).outcomes, OUTCOME.size, 2 * step);
    expect(ofStep(0)[OUTCOME.velocity + 1]).toBeCloseTo(1);
    expect(ofStep(1)).toEqual([0, 0, 0, 0, 1, 1, 4].map((value) => expect.closeTo(value)));
    expect([2, 3, 4].map((step) => ofStep(step)[OUTCOME.changesFooting])).toEqual([0, 1, 0]);
  });

  test('leave out the leap to a kick-off', () => {
    expect([run(1), run(1, 5)].map(({ outcomes }) => outcomes.length / OUTCOME.size)).toEqual([18, 16]);
  });

  test('are finite when the ball lies on its target, as it may in a corner', () => {
    const ball = { position: { x: 9, z: 12 }, velocity: { x: 0, z: 0 } };
    const play = {
      ball,
      players: Array(2).fill({ pose: [9, 1, 12, 0, 0, 0, 1] }),
      hasFallen: () => false,
      lastContact: { player: -1 },
    };
    const frame = frameOf(play, Float32Array.of(2, 20, 20, 0, -9, -12), false);
    const { features } = examplesIn([[frame, frame]], DUEL);
    expect(features.filter(Number.isFinite)).toHaveLength(2 * FEATURES.size);
  });

  test('differ in a mirror only by the sign of each x', () => {
    const [straight, mirrored] = [1, -1].map((side) => rowOf(run(side).features, FEATURES.size, 4));
    const signOf = (column) => (column < 2 * FEATURES.vectors && column % 2 === 0 ? -1 : 1);
    expect(mirrored).toEqual(straight.map((value, column) => expect.closeTo(signOf(column) * value, 5)));
    expect([straight[2 * FEATURES.vectors - 1], straight[FEATURES.size - 2]]).not.toContain(0);
  });
});

const survey = {
  name: 'survey',
  task,
  policy: { features: 'tactics', hidden: [8] },
  options: { seconds: 1, players: 1 },
  opponents: 'playbook',
  environments: 2,
  algorithm: { name: 'survey', updates: 10 },
  reportEvery: 1,
  steps: 20,
};

test('a survey fits a sketch to real matches, and a later stage trains in it and keeps it', async () => {
  const algorithm = { name: 'ppo', horizon: 8, minibatch: 16, critic: [8] };
  const options = { ...survey.options, ...SKETCH, sketch: 'stage:survey' };
  const stages = [survey, { name: 'play', task, options, environments: 2, algorithm, steps: 16 }];
  const [out, losses] = [folder.path('run'), []];
  const onReport = ({ stage, metrics }) => stage === 'survey' && losses.push(metrics['learning/loss']);
  await library.train({ name: 'own', stages }, { out, workers: 1, onReport });
  expect(losses[1]).toBeLessThan(losses[0]);
  const [fitted, kept] = ['stages/survey', 'agent'].map((build) => readBuild(`${out}/${build}`).models.sketch);
  expect(Buffer.from(kept).equals(fitted)).toBe(true);
});

test.each([
  [{ options: SKETCH }, /survey needs the task football\/team, with the physics "rapier"/],
  [
    { options: { ...SKETCH, sketch: fromRoot('builds/drill/drills') }, algorithm: 'ppo', environments: 16 },
    /holds no sketch/,
  ],
])('a stage with %j is refused', async (change, message) => {
  const curriculum = { name: 'bad', stages: [{ ...survey, ...change }] };
  await expect(library.train(curriculum, { out: folder.path('bad') })).rejects.toThrow(message);
});
