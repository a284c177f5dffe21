import { describe, expect, test } from '@jest/globals';
import { scratchFolder, touchline } from '../support/cli.js';
import { HOMING, library, openTask } from './support.js';

const { evaluate, VectorEnvironment } = library;
const scratch = scratchFolder();

async function using(request, work) {
  const environment = await VectorEnvironment.open(request);
  return work(environment).finally(() => environment.close());
}

describe('a vector environment', () => {
  const fromThree = { task: HOMING, starts: { three: 1 }, environments: 2 };

  test('tells termination from truncation, keeps the last observation and starts again', () =>
    using({ ...fromThree, options: { steps: 2, fence: 6 } }, async (environment) => {
      const actions = Float32Array.of(1, 2, -1, 1);
      await environment.step(actions);
      expect([...environment.observations]).toEqual([5, 1, 2, 1]);
      expect(environment.finished).toEqual([]);
      await environment.step(actions);
      expect([...environment.terminated]).toEqual([1, 0]);
      expect([...environment.truncated]).toEqual([0, 1]);
      expect([...environment.finalObservations]).toEqual([7, 2, 1, 2]);
      expect([...environment.observations]).toEqual([3, 0, 3, 0]);
    }));

  test('weighs its terms, clamps actions as a match does, and reports each term', () =>
    using({ ...fromThree, options: { steps: 1 }, rewards: { closer: 2, away: -0.5 } }, async (environment) => {
      await environment.step(Float32Array.of(-9, 1.8, 0, 0));
      expect([...environment.rewards]).toEqual([3.5, -1.5]);
      const metrics = { distance: 1, seconds: 1, return: 3.5, 'reward/closer': 4, 'reward/away': -0.5 };
      expect(environment.finished[0]).toEqual({ environment: 0, opponent: 'idle', metrics });
    }));

  test('gives the caller one side against an agent, and both against itself', () =>
    using({ task: 'hockey/score', environments: 3, opponents: ['chaser', 'self'] }, async (environment) => {
      expect(environment.firstRows).toEqual([0, 2, 6, 8]);
    }));

  test('repeats for a seed, and not for another', () =>
    using({ task: 'hockey/score', opponents: ['random'], starts: { anywhere: 1, shot: 1 } }, async (environment) => {
      const play = async (seed) => {
        await environment.reset(seed);
        for (let step = 0; step < 20; step++) await environment.step(new Float32Array(14).fill(0.4));
        return [...environment.observations];
      };
      const first = await play(5);
      expect(await play(6)).not.toEqual(first);
      expect(await play(5)).toEqual(first);
    }));

  test("hockey's team rewards sum to zero over both sides", () => {
    const rewards = { goal: 1, puckAdvance: 0.01, puckClearance: 0.01 };
    const request = { task: 'hockey/score', opponents: ['self'], teacher: 'chaser', starts: { shot: 1 }, rewards };
    return using(request, async (environment) => {
      let largest = 0;
      for (let step = 0; step < 2000 && largest < 0.9; step++) {
        await environment.step(await environment.advise());
        expect(environment.rewards[0] + environment.rewards[2]).toBeCloseTo(0, 5);
        largest = Math.max(largest, ...environment.rewards);
      }
      expect(largest).toBeGreaterThan(0.9);
    });
  });

  test('refuses actions of the wrong length or with NaN, and a reward that is not a number', () =>
    using({ task: HOMING, rewards: { broken: 1 } }, async (environment) => {
      await expect(environment.step(new Float32Array(3))).rejects.toThrow('1 actions of 2 numbers, not 3');
      await expect(environment.step(Float32Array.of(NaN, 0))).rejects.toThrow('row 0 holds NaN');
      for (let step = 0; step < 3; step++) await environment.step(new Float32Array(2));
      await expect(environment.step(new Float32Array(2))).rejects.toThrow('The reward broken gave NaN');
    }));
});

describe('eval', () => {
  test('takes an arena as the task of winning a whole match', async () => {
    const { metrics } = await evaluate({ task: 'hockey', agent: 'tactician', episodes: 2 });
    expect(metrics.won).toBe(1);
    expect(metrics.return).toBe(metrics.scored - metrics.conceded);
  });

  test("measures a user's bot on a user's task", async () => {
    const act = 'act: ([{ x }]) => [{ push: -x, gear: 1 }]';
    const bot = scratch.write('home.js', `export default () => ({ ${act} });`);
    const { json } = await touchline([
      'eval',
      HOMING,
      bot,
      '--episodes',
      2,
      '--start',
      'three',
      '--set',
      'steps=2',
      '--json',
    ]);
    expect(json).toMatchObject({ episodes: 2, metrics: { distance: 1, seconds: 2 } });
  });

  test('names an agent that breaks down', async () => {
    const bot = scratch.write('broken.js', 'export default () => ({ act() { throw new Error("no wheels"); } });');
    const { code, stderr } = await touchline(['eval', 'hockey/touch', 'idle', '--against', bot]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(/broken\.js cannot play on \(crashed\).*no wheels/s)]);
  });
});

test('a teacher that plays keeps its layers when it has specialists', async () => {
  const { Environment } = await import('../../dist/training/environment/environment.js');
  const { loadTeachers } = await import('../../dist/training/environment/teachers.js');
  const open = await openTask({ task: 'football/team' });
  const task = { ...open.task, situations: { never: () => false } };
  const teacher = await loadTeachers({ ...open, task }, 'champion', { never: 'idle' });
  const environment = new Environment(open, { teacher, teacherPlays: true }, new Float32Array(1000));
  await environment.begin(0);
  await environment.end();
  expect(Object.keys(environment.setup.sides[0].layers)).toEqual(['drills']);
});
