import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { train } from '../../dist/index.js';
import { ALGORITHMS } from '../../dist/training/algorithms/registry.js';
import { parseCurriculum } from '../../dist/training/curriculum/parse.js';
import { resolveStages } from '../../dist/training/curriculum/resolve.js';
import { stageSchema } from '../../dist/training/curriculum/schema.js';
import { readSource, shippedCurricula } from '../../dist/training/curriculum/source.js';
import { loadEngine } from '../../dist/training/engine/index.js';
import { fromRoot, scratchFolder, touchline } from '../support/cli.js';

const scratch = scratchFolder();

const CLEAN = `defaults:
  task: hockey/score
  algorithm: { name: ppo, epochs: 2 }
stages:
  - name: first
    steps: 2M
  - name: second
    steps: 1_000
    algorithm: { clip: 0.1 }
`;

const stagesOf = (text, overrides) => parseCurriculum(readSource(scratch.write('a.yaml', text)), overrides).stages;

test.each(readdirSync(fromRoot('curricula')).filter((file) => file.startsWith('hockey')))(
  '%s is sound',
  async (file) => {
    const source = readSource(file.replace('.yaml', ''));
    const resolvedStages = await resolveStages(parseCurriculum(source), await loadEngine());
    expect(resolvedStages.length).toBeGreaterThan(0);
  },
);

const resolved = async (text, overrides) =>
  resolveStages(parseCurriculum(readSource(scratch.write('a.yaml', text)), overrides), await loadEngine());

test('stages take the defaults, and add to their algorithm', async () => {
  expect((await resolved(CLEAN)).map(({ stage }) => stage)).toMatchObject([
    { task: 'hockey/score', steps: 2_000_000, algorithm: { epochs: 2, clip: 0.2 } },
    { task: 'hockey/score', steps: 1000, algorithm: { epochs: 2, clip: 0.1 } },
  ]);
});

test.each([
  ['a byte order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['document markers, blank lines and trailing spaces', `---\n${CLEAN.replaceAll('\n', '  \n\n')}...`],
  ['a key left empty', `${CLEAN}    gate:\n`],
])('a file with %s reads the same', (_, text) => {
  expect(stagesOf(text)).toEqual(stagesOf(CLEAN));
});

test('--set reaches an option, a key of every stage, or a key of one', async () => {
  expect(stagesOf(CLEAN, { players: 1, environments: 8, 'second.algorithm.epochs': 5 })).toMatchObject([
    { options: { players: 1 }, environments: 8, algorithm: { epochs: 2 } },
    { options: { players: 1 }, environments: 8, algorithm: { epochs: 5 } },
  ]);
  await expect(resolved(CLEAN, { 'first.algorithm.gamma': 2 })).rejects.toThrow('--set first.algorithm.gamma: Too big');
  expect(() => stagesOf(CLEAN, { 'frist.steps': 2 })).toThrow('Did you mean "first"?');
});

test('"none" takes away a gate of the file or of its defaults', () => {
  const gated = CLEAN.replace('stages:', '  gate: { winRate: 0.5 }\nstages:');
  const gatesOf = (...given) => stagesOf(...given).map(({ gate }) => gate?.winRate);
  expect(gatesOf(`${gated}    gate: none`)).toEqual([0.5, undefined]);
  expect(stagesOf(gated, { gate: 'none' })).toEqual(stagesOf(CLEAN));
});

test('"decoder" and "encoders" are read as "from", and replace it in --set', () => {
  const stageOf = (set) => parseCurriculum(readSource('football-drills'), set).stages[0];
  expect(stageOf({ 'chase.decoder': 'mine' })).toEqual({ ...stageOf(), from: 'mine' });
  expect(stagesOf(`${CLEAN}    encoders: first`)).toEqual(stagesOf(`${CLEAN}    from: first`));
});

test.each(shippedCurricula())('the stages of %s, once parsed, parse to themselves, as stored ones must', (name) => {
  for (const stage of parseCurriculum(readSource(name)).stages) {
    expect(stageSchema.parse(stage)).toEqual(stage);
    const { name: algorithm, ...given } = stage.algorithm;
    const settings = ALGORITHMS[algorithm]?.settings;
    expect(settings?.parse(settings.parse(given))).toEqual(settings?.parse(given));
  }
});

describe('a mistake is reported with its line and key before anything is written', () => {
  scratch.write('bot.js', '');
  const added = (line) => `${CLEAN}    ${line}\n`;
  test.each([
    [added('oponents: chaser'), ':10: stages[1].oponents: Unknown key "oponents". Did you mean "opponents"?'],
    [added('steps: 5'), ':10: Map keys must be unique'],
    [CLEAN.replace('    steps: 2M\n', ''), ':5: stages[0].steps: This key is missing.'],
    [CLEAN.replace('2M', '2,000'), ':6: stages[0].steps: Expected a whole number'],
    [CLEAN.replace('epochs: 2', 'epochs: 0'), ':3: defaults.algorithm.epochs: Too small'],
    [CLEAN.replace('ppo', 'pop'), ':3: defaults.algorithm.name: Unknown algorithm "pop"'],
    [CLEAN.replace('name: ppo, ', ''), 'Name an algorithm: ppo, reinforce'],
    [CLEAN.replace('ppo', 'survey'), ':3: defaults.algorithm.name: Unknown algorithm "survey"'],
    [CLEAN.replace('ppo', './none.ts'), ':3: defaults.algorithm.name: There is no algorithm at'],
    [CLEAN.replace('clip', 'clipp'), ':9: stages[1].algorithm.clipp: Unknown key "clipp". Did you mean "clip"?'],
    [CLEAN.replace('clip', 'divergence'), ':9: stages[1].algorithm.divergence: This key is called "targetKl".'],
    [added('decoder: motor'), ':10: stages[1].decoder: The features of this stage have no such part'],
    [added('encoders: first'), ':10: stages[1].encoders: The features of this stage have no such part'],
    [CLEAN.replace('score', 'scor'), ':2: defaults.task: Unknown task "hockey/scor". Did you mean "hockey/score"?'],
    [CLEAN.replace('second', 'first'), ':7: stages[1].name: An earlier stage is also called "first".'],
    [added('rewards: { gaol: 1 }'), ':10: stages[1].rewards.gaol: Unknown reward "gaol"'],
    [added('rewards: { ./none.js: 1 }'), ':10: stages[1].rewards../none.js: There is no reward at'],
    [added('rewards: { mine.py: 1 }'), 'A reward of your own is a .js or .ts file'],
    [added('rewards: [goal, touch]'), ':10: stages[1].rewards: Expected names with weights'],
    [added('learningRate: 0.1'), ':10: stages[1].learningRate: This key belongs under "algorithm".'],
    [added('hidden: [8]'), ':10: stages[1].hidden: This key belongs under "policy".'],
    [added('gate: { winRate: 80 }'), 'gate.winRate: A share runs from 0 to 1.'],
    [added('gate: { metric: success, atLeast: 70% }'), 'gate.atLeast: Expected a number. A share runs from 0 to 1.'],
    [CLEAN.replace('second', '2'), ':7: stages[1].name: Expected a name; put a number in quotes.'],
    ['stages:\n  first: {}', ':1: stages: Expected a list'],
    [added('starts: nowhere'), ':10: stages[1].starts.nowhere: Unknown start'],
    [added('opponents: [self, chase]'), ':10: stages[1].opponents.chase: Unknown hockey-v1 bot "chase"'],
    [added('opponents: { idle: 1, chaser: 999 }'), ':10: stages[1].opponents.idle: Its share comes to none'],
    [added('opponents: ./bot.js'), 'needs a process for each side that it plays, and may have 32'],
    [added('opponents: stage:second'), 'Unknown earlier stage "second"'],
    [added('options: { players: 1 }'), ':7: stages[1].from: The stage first is for another layout'],
    [added('policy: { hidden: [8] }'), ':10: stages[1].policy: It differs from that of first'],
    [added('freeze: polcy'), ':10: stages[1].freeze: Unknown part "polcy". Did you mean "policy"?'],
    [added('gate: { metric: wins, atLeast: 1 }'), ':10: stages[1].gate.metric: Unknown metric "wins"'],
    [added('gate: { winRate: 0.5, rating: 9 }'), ':10: stages[1].gate: A gate has exactly one of'],
    [CLEAN.replace('clip: 0.1', 'minibatch: 65536'), ':9: stages[1].algorithm: A minibatch of 65536 is more than'],
    [Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'), 'bad.yaml is UTF-16'],
    [
      CLEAN.replace('2M', '2M\n    policy: { camera: { width: 512, height: 512 }, hidden: [4096] }'),
      ':7: stages[0].policy: The network is too large for memory',
    ],
    [
      added('').replace('clip: 0.1', `critic: [${Array(16).fill(4096)}]`),
      ':9: stages[1].algorithm: The network is too large',
    ],
    ['', ':1: A curriculum is a mapping'],
    ['stages: &all [*all]', 'circular'],
  ])('%#', async (text, message) => {
    const out = scratch.path('never');
    const error = await train(scratch.write('bad.yaml', text), { out }).catch((thrown) => thrown);
    expect(error).toMatchObject({ name: 'InputError', message: expect.stringContaining(message) });
    expect(existsSync(out)).toBe(false);
  });
});

test.each([
  ['({ puck }) => puck[2] / 10', /gave NaN/],
  ['({ ball }) => ball.z', /failed. TypeError.*\n.*my rewards\/mine.js:2:\d+\)?\n$/],
])("the user's reward %s is blamed for its own fault", async (reward, fault) => {
  scratch.write('my rewards/mine.js', `\nexport default ${reward};`);
  const file = scratch.write('my rewards/own.yaml', `${CLEAN}    rewards: { goal: 1, mine.js: 1 }\n`);
  const { code, stderr } = await touchline(['train', file, '--out', scratch.path('never')]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(':10: stages[1].rewards.mine.js: The reward mine')]);
  expect(stderr).toMatch(fault);
});
