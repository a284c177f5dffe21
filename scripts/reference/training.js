import { ALGORITHMS } from '../../dist/training/algorithms/registry.js';
import { parseCurriculum } from '../../dist/training/curriculum/parse.js';
import { curriculumSchema, inclusionSchema, stageSchema } from '../../dist/training/curriculum/schema.js';
import { readSource, shippedCurricula } from '../../dist/training/curriculum/source.js';
import { loadTask, shippedTasks } from '../../dist/training/tasks/open-task.js';
import { code, codes, described, fenced, sentence, table } from './markdown.js';
import { keyTable, shapeIn } from './schema.js';
import { sourceOf } from './source.js';
import { declaredTask } from './tasks.js';

const EXAMPLE = `
stages:
  - name: touch
    task: hockey/touch
    policy: { features: bearings, hidden: [128, 128] }
    algorithm: { name: ppo, learningRate: [0.001, 0.0001] }
    steps: 3M
    gate: { metric: success, atLeast: 0.7 }`;

function shippedRow(name) {
  const { about, stages } = parseCurriculum(readSource(name));
  const steps = stages.reduce((sum, stage) => sum + stage.steps, 0).toLocaleString('en');
  const link = `[${code(name)}](../../curricula/${name}.yaml)`;
  return [link, sentence(about), steps, codes(stages.map((stage) => stage.name))];
}

export function curricula() {
  const source = sourceOf('training/curriculum/schema.ts');
  const stage = source.get('stageSchema');
  const apart = Object.keys(stageSchema.shape).filter((key) => key !== 'algorithm' && shapeIn(stageSchema.shape[key]));
  return [
    '# Curricula',
    'A curriculum is a YAML file for `touchline train`. A path in it holds a `/` or a `.`, and is relative to the file. The [tasks](tasks.md) and the [algorithms](algorithms.md) have pages of their own.',
    fenced('yaml', EXAMPLE),
    '## The file',
    keyTable(curriculumSchema.shape, source.get('curriculumSchema'), { apart: ['stages'] }),
    '## A stage',
    keyTable(stageSchema.shape, stage, { apart: [...apart, 'algorithm'] }),
    apart.map((key) => [`### ${key}`, keyTable(shapeIn(stageSchema.shape[key]), stage.get(key))]),
    '## Including a curriculum',
    source.get('inclusionSchema').doc,
    keyTable(inclusionSchema.shape, source.get('inclusionSchema')),
    '## Shipped curricula',
    table(['Name', 'Trains', 'Most steps', 'Stages'], shippedCurricula().map(shippedRow)),
  ];
}

const algorithm = (name, { settings }, declared, note = []) => [
  `## ${name}`,
  described(`the algorithm ${name}`, declared.doc),
  note,
  keyTable(settings.shape, declared.get('settings')),
];

async function algorithmsOf(task) {
  const { algorithms = {} } = await loadTask(task);
  const declared = declaredTask(task).get('algorithms');
  const section = async ([name, load]) =>
    algorithm(name, await load(), declared.get(name), `It serves only ${code(task)}.`);
  return Promise.all(Object.entries(algorithms).map(section));
}

export async function algorithms() {
  const declared = sourceOf('training/algorithms/registry.ts').get('ALGORITHMS');
  return [
    '# Algorithms',
    "A [stage](curricula.md#a-stage) names its algorithm beside the settings that it changes. A setting that may be a list of 2 is a schedule: it goes in a straight line from the first number to the second, across the stage's budget.",
    fenced('yaml', 'algorithm: { name: ppo, gamma: 0.995, learningRate: [0.001, 0.0001] }'),
    Object.entries(ALGORITHMS).map(([name, each]) => algorithm(name, each, declared.get(name))),
    await Promise.all(shippedTasks().map(algorithmsOf)),
  ];
}
