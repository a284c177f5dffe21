import { execFileSync } from 'node:child_process';
import { arenaIds, gameOf } from '../../dist/agents/games/registry.js';
import { findPython } from '../../dist/agents/sources.js';
import { learnedIds } from '../../dist/server/match/learned-names.js';
import { shippedScenarios } from '../../dist/server/match/scenario-file.js';
import { ARGUMENTS } from '../../dist/training/bridge/request.js';
import { shippedTasks } from '../../dist/training/tasks/open-task.js';
import { code, described, fenced, table } from './markdown.js';
import { fromRoot, sourceOf } from './source.js';

const PUBLIC = [
  ...['Env', 'VectorEnv', 'ParallelEnv', 'ParallelVectorEnv', 'InputError', 'NodeError', 'environments.Layout'],
  ...['export.export_policy', 'sb3.VecEnv', 'sb3.export_model', 'observation.Observation', 'debug.Debug'],
].map((name) => `touchline.${name}`);

const EXAMPLE = `
import touchline

env = touchline.VectorEnv("hockey/score", num_envs=64, opponents=["idle", "chaser"], options={"seconds": 20})
observations, info = env.reset(seed=1)`;

const entry = ({ name, doc, signature, members }) => [
  `## ${name}`,
  signature ? fenced('python', signature) : [],
  described(name, doc),
  members.map(([member, about]) => `- ${code(member)}${about && `: ${about.replace(/\s+/g, ' ')}`}`).join('\n') || [],
];

export function python() {
  const api = JSON.parse(execFileSync(findPython(), [fromRoot('scripts/reference/python_api.py'), ...PUBLIC]));
  const declared = sourceOf('training/bridge/request.ts').get('ARGUMENTS');
  return [
    '# The Python package',
    fenced('python', EXAMPLE),
    '## Arguments of every environment',
    '`task` is a [task](tasks.md), an arena for whole matches, a [scenario](scenarios.md) or a dict of one, or the path of a module. The rest are keywords.',
    table(
      ['Argument', 'Meaning'],
      Object.keys(ARGUMENTS).map((name) => [code(name), described(`the argument ${name}`, declared.get(name).doc)]),
    ),
    api.map(entry),
  ];
}

/** The Python package registers a Gymnasium id for each of these without starting Node. */
export function taskList() {
  const games = new Set([...arenaIds, ...learnedIds].map(gameOf));
  const names = [...games, ...shippedTasks(), ...shippedScenarios().keys()];
  return `"""Every shipped game, task and scenario. \`npm run reference\` writes this file from the games' manifests."""

TASKS = [
${names.map((name) => `    "${name}",\n`).join('')}]
`;
}
