import { expect } from '@jest/globals';
import { readBuild, writeBuild } from '../../dist/agents/onnx/build.js';
import { loadPolicy } from '../../dist/agents/onnx/load-policy.js';
import { readPolicyFile } from '../../dist/agents/onnx/policy-file.js';
import { playMatch } from '../../dist/server/match/play.js';
import { planMatch } from '../../dist/server/match/spec.js';
import { openTask } from '../../dist/training/tasks/open-task.js';
import { fromRoot, scratchFolder } from '../support/cli.js';
import { python, testWith } from './support.js';

const scratch = scratchFolder();
const test = testWith('gymnasium', 'torch', 'onnx');

/** Drills other than the shipped ones: those that the champion holds. */
const { drills } = readBuild(fromRoot('builds/football/champion')).models;
const { fit } = readPolicyFile(scratch.write('drills.onnx', drills));
writeBuild(scratch.path('drills'), { name: 'own', ...fit, training: { steps: 0 }, models: { policy: drills } });

/** Each environment, and the sides of the match that its export then plays. */
const CASES = {
  loadout: [{ task: 'hockey/score', loadout: 'heavy' }, 'hockey', 'idle'],
  camera: [{ task: 'battle/fight', camera: { width: 8, height: 8, channels: ['depth'] } }, 'battle', 'idle'],
  team: [{ task: 'football/team', options: { drills: scratch.path('drills') } }, 'football', 'idle'],
  picture: [{ task: 'maze/play' }, 'maze'],
  learned: [{ task: 'maze-dream' }, 'maze'],
};

let exported;
async function exportAll() {
  const settings = JSON.stringify(Object.fromEntries(Object.entries(CASES).map(([name, [given]]) => [name, given])));
  exported ??= python([fromRoot('test/python/exports.py'), settings], { cwd: scratch.path() });
  return JSON.parse((await exported).stdout);
}

async function play(name, agent = scratch.path(`${name}.onnx`)) {
  const [, arena, ...others] = CASES[name];
  const options = arena === 'maze' ? {} : { seconds: 1 };
  return (await playMatch(await planMatch({ arena, agents: [agent, ...others], options }))).result;
}

for (const [name, [request]] of Object.entries(CASES)) {
  test(`an export from ${request.task} acts as in Python, and plays a match`, async () => {
    const steps = (await exportAll())[name];
    const { policy, stateSize } = await loadPolicy(scratch.path(`${name}.onnx`), (await openTask(request)).seats[0]);
    const states = new Float32Array(stateSize);
    for (const { seen, done } of steps) {
      const actions = new Float32Array(done.length);
      await policy(Float32Array.from(seen), actions, states);
      expect([...actions]).toEqual(done.map((action) => expect.closeTo(action, 4)));
    }
    expect((await play(name)).teams[0].status).toBe('ok');
  });
}

test('an export plays as a build with its loadout does', async () => {
  await exportAll();
  const { fit, bytes } = readPolicyFile(scratch.path('loadout.onnx'));
  const asBuild = async (loadout) => {
    writeBuild(scratch.path(loadout), {
      name: 'a',
      ...fit,
      loadout,
      training: { steps: 0 },
      models: { policy: bytes },
    });
    return (await play('loadout', scratch.path(loadout))).hash;
  };
  expect((await play('loadout')).hash).toBe(await asBuild('heavy'));
  expect(await asBuild('light')).not.toBe(await asBuild('heavy'));
});

test('a player and its team-mate each keep their own loadout', async () => {
  await exportAll();
  const { fit, bytes } = readPolicyFile(scratch.path('loadout.onnx'));
  writeBuild(scratch.path('mate'), { name: 'a', ...fit, training: { steps: 0 }, models: { policy: bytes } });
  const script = `
import sys, touchline
for settings in [{"teammate": "mate"}, {"teammate": "loadout.onnx"}, {"teammate": "mate", "loadout": "heavy"}]:
    env = touchline.Env("hockey", **settings)
    env.reset(seed=0)
    seen = [env.step([1, 0, 0, 0, 0, 0, 0])[0] for _ in range(5)][-1]
    print(*(seen[env.layout.observation[name]].tolist() for name in ["velocity", "teammates"]), sep=";")
`;
  const { stdout } = await python(['-c', script], { cwd: scratch.path() });
  const [neither, mate, player] = stdout.split('\n').map((line) => line.split(';'));
  expect(mate[0]).toBe(neither[0]);
  expect(mate[1]).not.toBe(neither[1]);
  expect(player[0]).not.toBe(neither[0]);
});

test('an export holds the very layer that it was trained on', async () => {
  await exportAll();
  expect(drills.equals(readPolicyFile(scratch.path('team.onnx')).layers.drills)).toBe(true);
});
