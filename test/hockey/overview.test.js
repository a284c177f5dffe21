import { expect, test } from '@jest/globals';
import { scratchFolder } from '../support/cli.js';
import { library, openTask, Policy, policySettings } from '../training/support.js';

const { loadModel, loadPolicy, planMatch, playMatch, train, VectorEnvironment } = library;
const scratch = scratchFolder();

/** Runs a function of the policy's on what the first kart sees. */
async function sightIn(players, padded, compute) {
  const task = await openTask({ task: 'hockey/score', options: { players }, loadout: 'light' });
  const policy = new Policy(task, policySettings.parse({ features: 'overview', padded }));
  const games = await VectorEnvironment.open({
    task: 'hockey/score',
    options: { players },
    opponents: ['self'],
    padded,
  });
  const { bytes } = policy.export((observations, others) => ({ out: compute(policy, observations, others) }), {
    decisions: 2,
  });
  const model = await loadModel(bytes);
  async function look(decisions = [0, 0]) {
    games.takeUp(0);
    const observations = games.observations.subarray(0, games.seat.observation.size);
    return (await model.run({ observations, decisions: Float32Array.from(decisions) })).out;
  }
  return { game: games.environments[0].game, look };
}

async function featuresOf(karts, side, padded) {
  const { game, look } = await sightIn(karts.length / 2, padded, (policy, seen) => policy.features.of(seen));
  karts.forEach(([x, z, heading, speed], player) => game.karts[player].place(side * x, z, side * heading, speed));
  game.placePuck(side * 7, 2, side * -3, 5);
  return [...(await look())];
}

test('its features are the same in a mirror, in any order of the karts, and padded or not', async () => {
  // prettier-ignore
  const karts = [[5, -20, 0.3, 8], [-12, -30, 1, 4], [9, -5, 2, 9], [20, 10, -2, 12], [-3, 40, 3, 6], [-30, 0, 1, 1]];
  const features = await featuresOf(karts, 1);
  const shuffled = [0, 2, 1, 5, 3, 4].map((player) => karts[player]);
  expect(await featuresOf(shuffled, -1, true)).toEqual(features.map((value) => expect.closeTo(value, 3)));
  // One team-mate and one opponent are nearer to the puck, of two and three.
  expect(features.slice(-4)).toEqual([1, 1, 2, 3]);
  expect((await featuresOf([karts[0], karts[3]], 1, true)).slice(-4)).toEqual([0, 1, 0, 1]);
});

const toActions = ({ features }, seen, { decisions }) => features.decisions.toActions(decisions, seen);

test('a kart that only holds the throttle keeps straight, and earns a boost', async () => {
  const { game, look } = await sightIn(1, false, toActions);
  const [kart] = game.karts;
  kart.place(20, -60, 0, 12);
  for (let step = 0; step < 35; step++) game.step(Float32Array.of(...(await look([2, 0])), ...Array(7).fill(0)));
  expect(kart.body.vz).toBeGreaterThan(kart.model.topSpeed + 2);
  expect(Math.abs(kart.body.heading)).toBeLessThan(0.05);
});

test('far from the puck, only full lock the other way ends a skid that has yet to earn its boost', async () => {
  const { game, look } = await sightIn(1, false, toActions);
  const [kart] = game.karts;
  async function steerAt(z, asked) {
    kart.place(1, z, 0, 15);
    Object.assign(kart.state, { wheel: 0.1, skid: 0.5 });
    game.placePuck(1, 0);
    return (await look([2, asked]))[1];
  }
  const given = [await steerAt(-30, -0.5), await steerAt(-30, -1), await steerAt(-30, 0.5), await steerAt(-10, -0.5)];
  expect(given).toEqual([0, -1, 0.25, -0.25].map((steer) => expect.closeTo(steer + 0.005, 4)));
});

test('a padded policy learns from several team sizes and their replays, and plays every one', async () => {
  const options = { seconds: 2 };
  const { replay } = await playMatch(
    await planMatch({ arena: 'hockey', agents: ['chaser', 'idle'], options: { ...options, players: 3 } }),
  );
  const policy = { features: 'overview', padded: true, hidden: [8] };
  const stages = [
    {
      name: 'copy',
      policy,
      algorithm: { name: 'clone-replays', replays: scratch.write('three.replay', replay), minibatch: 8 },
    },
    {
      name: 'mix',
      options: { players: 1 },
      opponents: 'stage:copy',
      alongside: { four: { task: 'hockey/score', options: { players: 4 }, environments: 1 } },
      algorithm: { name: 'ppo', horizon: 8, minibatch: 8, critic: [8] },
    },
  ];
  const defaults = { task: 'hockey/score', environments: 1, steps: 8 };
  const { agent, stages: trained } = await train(
    { name: 'any', defaults, stages },
    { out: scratch.path('run'), workers: 1 },
  );
  expect(trained[1].steps).toBe(8 * (1 + 8));
  for (const players of [1, 2, 3, 4]) {
    const { result } = await playMatch(
      await planMatch({ arena: 'hockey', agents: [agent, 'idle'], options: { ...options, players } }),
    );
    expect(result.teams[0].status).toBe('ok');
  }
  const withItems = await openTask({ task: 'hockey', options: { players: 3, items: true } });
  await expect(loadPolicy(agent, withItems.seats[0])).rejects.toThrow('Set the option items=false.');
});

test('a network for four a side that is not padded plays no other size, and a policy with nothing to pad is refused', async () => {
  const [four, two] = await Promise.all([4, 2].map((players) => openTask({ task: 'hockey', options: { players } })));
  const { checkFit, fitOf } = await import('../../dist/agents/onnx/fit.js');
  expect(() => checkFit('It', fitOf(four.seats[0]), two.seats[0])).toThrow('Set the option players=4.');
  const maze = await openTask({ task: 'maze' });
  expect(() => new Policy(maze, policySettings.parse({ padded: true }))).toThrow(/lists vary in length/);
});
