import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { readBuild, writeBuild } from '../../dist/agents/onnx/build.js';
import { fitOf } from '../../dist/agents/onnx/fit.js';
import { loadPolicy } from '../../dist/agents/onnx/load-policy.js';
import { layOut } from '../../dist/core/layout.js';
import { playMatch } from '../../dist/server/match/play.js';
import { openVenue, planMatch } from '../../dist/server/match/spec.js';
import { BATCH, exportOnnx, tf } from '../../dist/training/engine/index.js';
import { fromRoot, scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();
const refusal = (message) => ({ name: 'InputError', message: expect.stringMatching(message) });

const layoutsOf = (observed, acted) => ({
  arena: 'toy-v1',
  observation: layOut([{ name: 'seen', about: 'Anything', shape: [observed] }]),
  action: layOut([{ name: 'done', about: 'Anything', shape: [acted], min: -1, max: 1 }]),
});
const TOY = layoutsOf(5, 2);

/** A policy that gives every player the same action. */
const steady = ({ observation }, action) =>
  exportOnnx({ observations: [BATCH, observation.size] }, ({ observations }) => ({
    actions: tf.add(tf.zerosLike(tf.slice(observations, [0, 0], [-1, 1])), action),
  }));

function build(name, layouts, action, changes = {}) {
  const models = { policy: steady(layouts, action) };
  writeBuild(scratch.path(name), { name, ...fitOf(layouts), training: { steps: 10 }, models, ...changes });
  return scratch.path(name);
}

const policyFileIn = (folder) =>
  join(
    folder,
    readdirSync(folder).find((file) => file.startsWith('policy')),
  );

describe('a policy exported from PyTorch', () => {
  const exported = (name) => fromRoot(`test/fixtures/pytorch/${name}`);
  const expected = JSON.parse(readFileSync(exported('expected.json')));

  async function actionsOf(name) {
    const { policy } = await loadPolicy(exported(name), TOY);
    const actions = new Float32Array(expected.actions.length);
    await policy(Float32Array.from(expected.observations), actions);
    return [...actions];
  }

  test.each(['external-data', 'dynamic-batch', 'no-batch', 'batch-of-two'])(
    'acts as PyTorch does: %s',
    async (name) => {
      expect(await actionsOf(`${name}.onnx`)).toEqual(expected.actions.map((action) => expect.closeTo(action, 5)));
    },
  );

  test('may give whole numbers, and further outputs', async () => {
    const truncated = expected.actions.map((action) => Math.trunc(10 * action) + 0);
    expect(await actionsOf('whole-numbers.onnx')).toEqual(truncated);
  });

  test.each([
    [layoutsOf(6, 2), /no-batch.onnx cannot play toy-v1: its input is \[5\], and an observation has 6 numbers/],
    [layoutsOf(5, 3), /its first output is \[2\], and an action has 3 numbers/],
  ])('is refused if its sizes differ', async (layouts, message) => {
    await expect(loadPolicy(exported('no-batch.onnx'), layouts)).rejects.toMatchObject(refusal(message));
  });

  test('is named by its data file too, and refused without it', async () => {
    cpSync(exported(''), scratch.path('copy'), { recursive: true });
    const [model, data] = ['copy/external-data.onnx', 'copy/external-data.onnx.data'].map(scratch.path);
    const { hash } = await loadPolicy(model, TOY);
    writeFileSync(data, readFileSync(data).fill(0));
    expect((await loadPolicy(model, TOY)).hash).not.toBe(hash);
    rmSync(data);
    await expect(loadPolicy(model, TOY)).rejects.toMatchObject(refusal(/no such file.*external-data.onnx.data/));
  });

  test('may not take its data from outside its folder', async () => {
    const text = readFileSync(exported('external-data.onnx'), 'latin1');
    const path = scratch.write(
      'escape.onnx',
      Buffer.from(text.replaceAll('external-data.onnx', '../ernal-data.onnx'), 'latin1'),
    );
    await expect(loadPolicy(path, TOY)).rejects.toMatchObject(refusal(/outside its folder/));
  });
});

describe("what else PyTorch's exporters write", () => {
  const exported = (name) => fromRoot(`test/fixtures/pytorch/kinds/${name}`);
  const { observations, ...expected } = JSON.parse(readFileSync(exported('expected.json')));

  test.each(Object.keys(expected))('acts for three players over three steps as PyTorch does: %s', async (name) => {
    const { policy, stateSize } = await loadPolicy(exported(`${name}.onnx`), TOY);
    const [actions, states] = [new Float32Array(3 * 2), new Float32Array(3 * stateSize)];
    for (const [step, seen] of observations.entries()) {
      await policy(Float32Array.from(seen), actions, states);
      expect([...actions]).toEqual(
        expected[name][step].map((action) => expect.closeTo(action, /16/.test(name) ? 2 : 5)),
      );
    }
  });

  test.each([
    ['bfloat16', /does not load: .*bfloat16/],
    ['two-candidates', /could follow any of "\S+" \[1, 1, 4\], "\S+" \[1, 1, 4\].* next_NAME/],
    ['flag', /\[1, 1\] may be a flag/],
    ['sequence', /takes 2 observations for one .*single observation/],
    ['sequence-of-layers', /takes 2 observations for one/],
    ['whole-input', /is int64, and must be floating-point/],
  ])('is refused with the cause: %s', async (name, message) => {
    await expect(loadPolicy(exported(`${name}.onnx`), TOY)).rejects.toMatchObject(refusal(message));
  });
});

test.each([
  ['is empty', '', /as an ONNX model: it has no graph/],
  ['is text', 'version https://git-lfs.github.com/spec/v1\n', /as an ONNX model/],
  ['is cut short', steady(TOY, [0, 0]).subarray(0, 90), /as an ONNX model/],
  [
    'has two inputs',
    exportOnnx({ a: [5], b: [5] }, ({ a, b }) => ({ c: tf.add(a, b) })),
    /its input "b" \[5\] has no output of its shape/,
  ],
])('a file that %s is refused', async (_, content, message) => {
  await expect(loadPolicy(scratch.write('bad.onnx', content), TOY)).rejects.toMatchObject(refusal(message));
});

describe('a build', () => {
  test('reads back as written, with a hash of what decides its play', () => {
    const training = { steps: 5, curriculum: 'toy' };
    const first = readBuild(build('first', TOY, [1, 0], { training }));
    expect(first).toMatchObject({ name: 'first', arena: 'toy-v1', level: 'actions', below: {}, training });
    expect(readBuild(build('renamed', TOY, [1, 0])).hash).toBe(first.hash);
    expect(readBuild(build('other', TOY, [0, 1])).hash).not.toBe(first.hash);
    expect(readBuild(build('stacked', TOY, [1, 0], { below: { motor: 'abc' } })).hash).not.toBe(first.hash);
    expect(writeBuild(scratch.path('copied'), first).hash).toBe(first.hash);
  });

  test('is replaced whole, or not at all', () => {
    const folder = build('replaced', TOY, [1, 0]);
    const { hash } = readBuild(build('replaced', TOY, [0, 1]));
    expect(readdirSync(folder)).toHaveLength(2);

    // The second network's name is too long for a file, so this write fails half way.
    const policy = steady(TOY, [1, 1]);
    expect(() => build('replaced', TOY, [1, 1], { models: { policy, ['x'.repeat(300)]: policy } })).toThrow(
      /ENAMETOOLONG/,
    );
    expect(readBuild(folder).hash).toBe(hash);
  });

  test('is refused for another arena or layout, in its folder or out of it', async () => {
    const folder = build('mine', TOY, [1, 0]);
    const renamed = { ...TOY, observation: layOut([{ name: 'other', about: '', shape: [5] }]) };
    for (const [path, subject] of [
      [folder, 'build "mine"'],
      [policyFileIn(folder), 'policy'],
    ]) {
      await expect(loadPolicy(path, { ...TOY, arena: 'toy-v2' })).rejects.toMatchObject(
        refusal(`${subject} .* is for toy-v1, not toy-v2`),
      );
      await expect(loadPolicy(path, renamed)).rejects.toMatchObject(refusal(`${subject} .* another layout of toy-v1`));
    }
    const reworded = { ...TOY, observation: layOut([{ name: 'seen', about: 'New words', shape: [5] }]) };
    expect(fitOf(reworded)).toEqual(fitOf(TOY));
  });

  const editManifest = (edit) => (folder) => {
    const file = join(folder, 'agent.json');
    writeFileSync(file, edit(readFileSync(file, 'utf8')));
  };

  test.each([
    ['a later format', editManifest((text) => text.replace('"format": 1', '"format": 2')), /"format".*reads format 1/],
    ['broken JSON', editManifest((text) => text.slice(0, 20)), /agent.json is not JSON/],
    ['no arena', editManifest((text) => text.replace('"arena"', '"venue"')), /bad "arena" in agent.json/],
    ['a network elsewhere', editManifest((text) => text.replace('policy-', '../policy-')), /bad "models.policy"/],
    [
      'an unknown level',
      editManifest((text) => text.replace('"actions"', '"moods"')),
      /plays at the level "moods", which toy-v1 does not have/,
    ],
    ['a missing network', (folder) => rmSync(policyFileIn(folder)), /no such file.*policy-/],
    ['a damaged network', (folder) => writeFileSync(policyFileIn(folder), 'x'), /policy-\w+.onnx is damaged/],
  ])('with %s is refused', async (name, damage, message) => {
    const folder = build(name, TOY, [1, 0]);
    damage(folder);
    await expect(loadPolicy(folder, TOY)).rejects.toMatchObject(refusal(message));
  });

  test('reads the same once a Windows editor has saved it', () => {
    const folder = build('edited', TOY, [1, 0]);
    const before = readBuild(folder);
    editManifest((text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`)(folder);
    expect(readBuild(folder)).toEqual(before);
  });
});

describe('in a match', () => {
  const conditions = { arena: 'hockey', options: { seconds: 2 } };
  const play = async (agent) => (await playMatch(await planMatch({ ...conditions, agents: [agent, 'idle'] }))).result;

  async function hockeyBuild(name, value, changes) {
    const [seat] = (await openVenue(conditions)).seats;
    return build(name, seat, Array(seat.action.size).fill(0).with(0, value), changes);
  }

  test('a build and its .onnx file play the actions that they compute', async () => {
    const idle = await play('idle');
    expect((await play(await hockeyBuild('still', 0))).hash).toBe(idle.hash);

    const folder = await hockeyBuild('forward', 1, { loadout: 'heavy' });
    const forward = await play(folder);
    expect(forward.hash).not.toBe(idle.hash);
    expect(forward.teams[0]).toMatchObject({ status: 'ok', hash: readBuild(folder).hash });
    expect((await play(policyFileIn(folder))).hash).toBe(forward.hash);
  });

  test("a team's policy that was copied out of its build says what it lacks", async () => {
    const { models, ...champion } = readBuild(fromRoot('builds/football/champion'));
    const [seat] = (await openVenue({ arena: 'football' })).seats;
    const folder = build('orders', seat, [0, 0, 0], {
      ...champion,
      models: { ...models, policy: steady(seat, [0, 0, 0]) },
    });
    await expect(loadPolicy(folder, seat)).resolves.toMatchObject({ level: 'drill' });
    await expect(loadPolicy(policyFileIn(folder), seat)).rejects.toMatchObject(refusal(/Enter its whole build/));
  });

  test('a policy that gives NaN forfeits', async () => {
    expect((await play(await hockeyBuild('broken', NaN))).teams[0].status).toBe('invalid');
  });

  test('a build for other options is refused while the match is planned', async () => {
    const request = { arena: 'hockey', options: { players: 3 }, agents: [await hockeyBuild('pairs', 1), 'idle'] };
    await expect(planMatch(request)).rejects.toMatchObject(
      refusal(/"pairs" .* another layout of hockey-v1. Set the option players=2.$/),
    );
  });

  test('a build that has changed since it was entered is not played under its old hash', async () => {
    const spec = await planMatch({ ...conditions, agents: [await hockeyBuild('moving', 1), 'idle'] });
    await play(await hockeyBuild('moving', 0.5));
    await expect(playMatch(spec)).rejects.toMatchObject(refusal(/changed after it was entered/));
  });
});
