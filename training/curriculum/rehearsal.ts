// Tries out all that a lesson names, so that a mistake in the last stage shows before the first has trained.
import { isDeepStrictEqual } from 'node:util';
import { checkFit, fitOf } from '../../agents/onnx/fit.js';
import { resolveAgent } from '../../agents/resolve.js';
import { describeUnknown, InputError } from '../../core/errors.js';
import type { KeyPath } from '../../core/node/yaml-file.js';
import { isLearned } from '../../server/match/learned-names.js';
import { PERTURBABLE } from '../algorithms/fitter.js';
import type { Engine } from '../engine/index.js';
import { Environment } from '../environment/environment.js';
import { checkProcesses } from '../environment/squad.js';
import { SELF, VectorEnvironment, type EnvironmentRequest } from '../environment/vector-environment.js';
import { NORMALISER } from '../policy/normaliser.js';
import { Policy } from '../policy/policy.js';
import { POINTS } from '../runs/matches.js';
import { named, openTask, type OpenTask } from '../tasks/open-task.js';
import { isModule } from '../tasks/user-export.js';
import { checkLessonFit, type Draft } from './draft.js';
import { covers, dealOpponents, learnersIn, setUp, stageNamedBy, type Lesson } from './lesson.js';
import { LEAGUE } from './schema.js';

/** Returns the notes of its algorithm. */
export async function rehearse(draft: Draft, lesson: Lesson, engine: Engine): Promise<Lesson['notes']> {
  const { task, policy } = lesson;
  const { inside } = lesson.stage;
  await draft.at(['policy'], () => new Policy(task, policy));
  const unfit = task.task.whyUnfit?.(task.options, policy);
  if (unfit !== undefined) draft.refuse(['policy'], unfit);
  await tryTask(draft, lesson);
  if (inside !== undefined) await draft.at(['inside'], () => tryDream(draft, lesson, inside));
  await draft.at(['options'], () => task.task.stack?.(task.options));
  await tryOpponents(draft, lesson);
  await tryPopulation(draft, lesson);
  const notes = await tryAlgorithm(draft, lesson, engine);
  await tryGate(draft, lesson);
  return notes;
}

/** The user's own rewards go one at a time, so that the one which fails is blamed. */
async function tryTask(draft: Draft, { request, stage }: Lesson): Promise<void> {
  const stepWith = (rewards: EnvironmentRequest['rewards']) => () =>
    tryStep({ ...request, rewards, opponents: [SELF] });
  const shipped = request.rewards && Object.entries(request.rewards).filter(([name]) => !isModule(name));
  await draft.at(['task'], stepWith(shipped && Object.fromEntries(shipped)));
  for (const file of Object.keys(stage.rewards ?? {}).filter(isModule))
    await draft.at(['rewards', file], stepWith({ [draft.locate(file)]: 1 }));
}

async function tryDream(draft: Draft, { task, policy }: Lesson, label: string): Promise<void> {
  if (task.seats[0].players > 1) throw new InputError('A learned game has one player, and this side has more.');
  if (!policy.camera) throw new InputError('A learned game is a picture, so the policy needs a "camera".');
  const stage = stageNamedBy(label);
  if (stage === undefined) {
    const source = draft.locate(label);
    if (!isLearned(source)) throw new InputError(`${label} is not a learned game.`);
    checkFit(label, fitOf((await openTask({ task: source })).seats[0], policy.camera), task.seats[0]);
    return tryStep({ task: source, camera: policy.camera });
  }
  const teacher = draft.findEarlier(stage);
  if (teacher?.stage.algorithm.name !== 'learn-game')
    throw new InputError(`${label} is not an earlier stage of learn-game.`);
  if (!isDeepStrictEqual(teacher.policy.camera, policy.camera)) throw new InputError(`${label} has another camera.`);
  checkFit(label, fitOf(teacher.task.seats[0], policy.camera), task.seats[0]);
}

async function tryOpponents(draft: Draft, lesson: Lesson): Promise<void> {
  const { stage } = draft;
  const dealt = dealOpponents(stage);
  for (const [label, weight] of Object.entries(stage.opponents)) {
    const path = ['opponents', label];
    const games = dealt.filter((name) => name === label).length;
    if (weight > 0 && games === 0) draft.refuse(path, `Its share comes to none of the ${dealt.length} environments.`);
    if (label === LEAGUE) await requireLeague(draft, path, lesson.task);
    else if (label !== SELF) await draft.at(path, () => tryAgent(draft, lesson, label, games));
  }
}

async function tryPopulation(draft: Draft, { stage, task }: Lesson): Promise<void> {
  const { population, league, algorithm, rewards = task.task.defaults.rewards } = stage;
  if (!population) return;
  await requireLeague(draft, ['population'], task);
  if ('memory' in algorithm) draft.refuse(['population'], `Its members cannot share the memory of ${algorithm.name}.`);
  if (population.size > league.size)
    draft.refuse(['population', 'size'], `It is more than the league's ${league.size}.`);
  const known = [...PERTURBABLE, ...Object.keys(rewards).filter((name) => !isModule(name))];
  const unknown = population.perturb.find((name) => !known.includes(name));
  if (unknown !== undefined)
    draft.refuse(['population', 'perturb'], describeUnknown('setting or reward', unknown, known));
}

/** `sides` is how many it would play at once. */
async function tryAgent(draft: Draft, { request, task }: Lesson, label: string, sides = 1): Promise<void> {
  const stage = stageNamedBy(label);
  if (stage !== undefined) return checkLessonFit(draft.requireEarlier(stage), task.seats[0]);
  const agent = draft.locate(label);
  checkProcesses(await resolveAgent(agent, task.seats[0]), sides);
  return tryStep({ ...request, opponents: [agent] });
}

async function tryAlgorithm(draft: Draft, lesson: Lesson, engine: Engine): Promise<Lesson['notes']> {
  const { trainer } = await draft.at(['algorithm'], () => setUp(lesson, engine, 0, {}));
  const parameters = [NORMALISER, ...Object.keys(trainer.weights())];
  await trainer.dispose();
  const { teacher, specialists = {} } = trainer;
  const sides = learnersIn(lesson) / lesson.task.seats[0].players;
  if (teacher !== undefined) await draft.at(['algorithm', 'teacher'], () => tryAgent(draft, lesson, teacher, sides));
  for (const [situation, label] of Object.entries(specialists)) {
    await draft.at(['algorithm', 'specialists', situation], () => {
      named('situation', lesson.task.task.situations, situation);
      return tryAgent(draft, lesson, label, sides);
    });
  }
  checkParts(draft, lesson, parameters);
  return trainer.notes;
}

/** Those that it freezes or copies. */
function checkParts(draft: Draft, { stage, from }: Lesson, parameters: readonly string[]): void {
  const { freeze = [], copy = {} } = stage;
  const listed = { freeze: [freeze].flat(), copy: Object.entries(copy).flat() };
  const parts = new Set(parameters.flatMap((name) => [name.split('/')[0], name.split('/', 2).join('/')]));
  for (const [key, names] of Object.entries(listed)) {
    for (const part of names) {
      if (!from) draft.refuse([key], `A stage that starts from scratch has nothing to ${key}.`);
      if (!parameters.some((name) => covers(part, name)))
        draft.refuse([key], describeUnknown('part', part, [...parts]));
    }
  }
}

async function tryGate(draft: Draft, lesson: Lesson): Promise<void> {
  const { gate } = draft.stage;
  if (!gate) return;
  for (const label of [gate.against].flat()) await draft.at(['gate', 'against'], () => tryAgent(draft, lesson, label));
  const { metric } = gate;
  if (metric === undefined) return requireMatches(draft, ['gate'], lesson.task);
  const metrics = await metricsOf(lesson.task);
  await draft.at(['gate', 'metric'], () => named('metric', metrics, metric));
}

async function requireLeague(draft: Draft, path: KeyPath, task: OpenTask): Promise<void> {
  if (task.seats.length !== 2 || !(POINTS in (await metricsOf(task)))) requireMatches(draft, path, task);
}

function requireMatches(draft: Draft, path: KeyPath, { task, seats }: OpenTask): void {
  if (typeof task.arena === 'string' && seats.length === 2) return;
  draft.refuse(path, 'It plays matches, which need a task on an ARENA with two sides.');
}

async function metricsOf(task: OpenTask): Promise<Record<string, number>> {
  const environment = new Environment(task, {}, new Float32Array());
  await environment.begin(0);
  const metrics = environment.episode.metrics();
  await environment.end();
  return metrics;
}

async function tryStep(request: EnvironmentRequest): Promise<void> {
  const environment = await VectorEnvironment.open(request);
  const actions = new Float32Array(environment.rows * environment.seat.action.size);
  await environment.step(actions).finally(() => environment.close());
}
