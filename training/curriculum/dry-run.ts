// Tries out all that a stage names, so that a mistake in the last stage shows before the first has trained.
import { isDeepStrictEqual } from 'node:util';
import { checkFit, fitOf } from '../../agents/onnx/fit.js';
import { resolveAgent } from '../../agents/resolve.js';
import { describeUnknown, InputError } from '../../core/errors.js';
import type { KeyPath } from '../../core/node/yaml-file.js';
import { isLearned } from '../../server/match/learned-names.js';
import { PERTURBABLE } from '../algorithms/fitter.js';
import type { Engine } from '../engine/index.js';
import { Environment } from '../environment/environment.js';
import { checkProcesses } from '../environment/batched-agent.js';
import {
  MAX_ENVIRONMENTS,
  SELF,
  VectorEnvironment,
  type EnvironmentRequest,
} from '../environment/vector-environment.js';
import { NORMALISER } from '../policy/normaliser.js';
import { Policy } from '../policy/policy.js';
import { POINTS } from '../runs/matches.js';
import { named, openTask, type OpenTask } from '../tasks/open-task.js';
import { isModule } from '../tasks/user-export.js';
import type { StageScope } from './stage-scope.js';
import {
  covers,
  dealOpponents,
  fitOfStage,
  learnersIn,
  setUp,
  stageNamedBy,
  type ResolvedStage,
} from './resolved-stage.js';
import { LEAGUE } from './schema.js';

/** Returns the notes of its algorithm. */
export async function dryRun(
  scope: StageScope,
  resolved: ResolvedStage,
  engine: Engine,
): Promise<ResolvedStage['notes']> {
  const { task, policy } = resolved;
  const { inside } = resolved.stage;
  await scope.at(['policy'], () => new Policy(task, policy));
  const unfit = task.task.whyUnfit?.(task.options, policy);
  if (unfit !== undefined) scope.refuse(['policy'], unfit);
  await tryTask(scope, resolved);
  for (const { name, request } of resolved.alongside)
    await scope.at(['alongside', name], () => tryStep({ ...request, opponents: [SELF] }));
  if (inside !== undefined) await scope.at(['inside'], () => tryLearnedGame(scope, resolved, inside));
  await scope.at(['options'], () => task.task.stack?.(task.options));
  await tryOpponents(scope, resolved);
  await tryPopulation(scope, resolved);
  checkExploiters(scope, resolved);
  const notes = await tryAlgorithm(scope, resolved, engine);
  await tryGate(scope, resolved);
  return notes;
}

/** The user's own rewards go one at a time, so that the one which fails is blamed. */
async function tryTask(scope: StageScope, { request, stage }: ResolvedStage): Promise<void> {
  const stepWith = (rewards: EnvironmentRequest['rewards']) => () =>
    tryStep({ ...request, rewards, opponents: [SELF] });
  const shipped = request.rewards && Object.entries(request.rewards).filter(([name]) => !isModule(name));
  await scope.at(['task'], stepWith(shipped && Object.fromEntries(shipped)));
  for (const file of Object.keys(stage.rewards ?? {}).filter(isModule))
    await scope.at(['rewards', file], stepWith({ [scope.locate(file)]: 1 }));
}

async function tryLearnedGame(scope: StageScope, { task, policy }: ResolvedStage, label: string): Promise<void> {
  if (task.seats[0].players > 1) throw new InputError('A learned game has one player, and this side has more.');
  if (!policy.camera) throw new InputError('A learned game is a picture, so the policy needs a "camera".');
  const stage = stageNamedBy(label);
  if (stage === undefined) {
    const source = scope.locate(label);
    if (!isLearned(source)) throw new InputError(`${label} is not a learned game.`);
    checkFit(label, fitOf((await openTask({ task: source })).seats[0], policy.camera), task.seats[0]);
    return tryStep({ task: source, camera: policy.camera });
  }
  const source = scope.findEarlier(stage);
  const camera =
    source?.algorithm.kind === 'model' && source.algorithm.gameCamera?.(source.stage.algorithm, source.policy.camera);
  if (!camera) throw new InputError(`${label} is not an earlier stage of learn-game.`);
  if (!isDeepStrictEqual(camera, policy.camera)) throw new InputError(`${label} has another camera.`);
  checkFit(label, fitOf(source.task.seats[0], camera), task.seats[0]);
}

async function tryOpponents(scope: StageScope, resolved: ResolvedStage): Promise<void> {
  const { stage } = scope;
  const dealt = dealOpponents(stage);
  for (const [label, weight] of Object.entries(stage.opponents)) {
    const path = ['opponents', label];
    const games = dealt.filter((name) => name === label).length;
    if (weight > 0 && games === 0) scope.refuse(path, `Its share comes to none of the ${dealt.length} environments.`);
    if (label === LEAGUE) await requireLeague(scope, path, resolved.task);
    else if (label !== SELF) await scope.at(path, () => tryAgent(scope, resolved, label, games));
  }
}

async function tryPopulation(scope: StageScope, { stage, task, algorithm }: ResolvedStage): Promise<void> {
  const { population, league, rewards = task.task.defaults.rewards } = stage;
  if (!population) return;
  await requireLeague(scope, ['population'], task);
  const { name } = stage.algorithm;
  if (algorithm.kind === 'model') scope.refuse(['population'], `${name} trains no policy.`);
  if (algorithm.hasReplayBuffer) scope.refuse(['population'], `Its members cannot share the replay buffer of ${name}.`);
  if (population.size > league.size)
    scope.refuse(['population', 'size'], `It is more than the league's ${league.size}.`);
  const known = [...PERTURBABLE, ...Object.keys(rewards).filter((name) => !isModule(name))];
  const unknown = population.perturb.find((name) => !known.includes(name));
  if (unknown !== undefined)
    scope.refuse(['population', 'perturb'], describeUnknown('setting or reward', unknown, known));
}

function checkExploiters(scope: StageScope, resolved: ResolvedStage): void {
  const { stage, task, algorithm } = resolved;
  if (!stage.league.exploiters) return;
  const refuse = (message: string): never => scope.refuse(['league', 'exploiters'], message);
  if (!stage.opponents[LEAGUE]) refuse(`The learner would never meet them. Add "${LEAGUE}" to the opponents.`);
  if (algorithm.kind === 'model') refuse(`${stage.algorithm.name} trains no policy.`);
  const [learners, { players }] = [learnersIn(resolved), task.seats[0]];
  if (learners % players > 0 || learners / players > MAX_ENVIRONMENTS)
    refuse(
      `An exploiter shares the stage's ${learners} learning players among at most ${MAX_ENVIRONMENTS} sides of ${players}. Change "environments" so that it can.`,
    );
}

/** `sides` is how many it would play at once. */
async function tryAgent(scope: StageScope, { request, task }: ResolvedStage, label: string, sides = 1): Promise<void> {
  const stage = stageNamedBy(label);
  const earlier = stage === undefined ? undefined : scope.requireEarlier(stage);
  if (earlier) return checkFit(`The stage ${stage}`, fitOfStage(earlier), task.seats[0]);
  const agent = scope.locate(label);
  checkProcesses(await resolveAgent(agent, task.seats[0]), sides);
  return tryStep({ ...request, opponents: [agent] });
}

async function tryAlgorithm(
  scope: StageScope,
  resolved: ResolvedStage,
  engine: Engine,
): Promise<ResolvedStage['notes']> {
  const { algorithm, policy, stage } = resolved;
  if (algorithm.kind !== 'model' && algorithm.isFeedForwardOnly && policy.recurrent)
    scope.refuse(['algorithm'], `${stage.algorithm.name} cannot train a recurrent policy. Try "frames".`);
  const { trainer } = await scope.at(['algorithm'], () => setUp(resolved, engine, 0, {}));
  const missing = (['parts', 'iterate', 'weights', 'dispose'] as const).filter((member) => !trainer?.[member]);
  if (missing.length > 0)
    scope.refuse(['algorithm'], `"create" must return a trainer; this lacks ${missing.join(', ')}.`);
  const parameters = [NORMALISER, ...Object.keys(trainer.weights())];
  await trainer.dispose();
  const { teacher, specialists = {} } = trainer;
  const sides = learnersIn(resolved) / resolved.task.seats[0].players;
  if (teacher !== undefined) await scope.at(['algorithm', 'teacher'], () => tryAgent(scope, resolved, teacher, sides));
  for (const [situation, label] of Object.entries(specialists)) {
    await scope.at(['algorithm', 'specialists', situation], () => {
      named('situation', resolved.task.task.situations, situation);
      return tryAgent(scope, resolved, label, sides);
    });
  }
  checkParts(scope, resolved, parameters);
  return trainer.notes;
}

/** Those that it freezes or copies. */
function checkParts(scope: StageScope, { stage, from }: ResolvedStage, parameters: readonly string[]): void {
  const { freeze = [], copy } = stage;
  const listed = { freeze: [freeze].flat(), copy: Object.entries(copy).flat() };
  const parts = new Set(parameters.flatMap((name) => [name.split('/')[0], name.split('/', 2).join('/')]));
  for (const [key, names] of Object.entries(listed)) {
    for (const part of names) {
      if (!from) scope.refuse([key], `A stage that starts from scratch has nothing to ${key}.`);
      if (!parameters.some((name) => covers(part, name)))
        scope.refuse([key], describeUnknown('part', part, [...parts]));
    }
  }
}

async function tryGate(scope: StageScope, resolved: ResolvedStage): Promise<void> {
  const { gate } = scope.stage;
  if (!gate) return;
  for (const label of [gate.against].flat())
    await scope.at(['gate', 'against'], () => tryAgent(scope, resolved, label));
  const { metric } = gate;
  if (metric === undefined) return requireMatches(scope, ['gate'], resolved.task);
  const metrics = await metricsOf(resolved.task);
  await scope.at(['gate', 'metric'], () => named('metric', metrics, metric));
}

async function requireLeague(scope: StageScope, path: KeyPath, task: OpenTask): Promise<void> {
  if (task.seats.length !== 2 || !(POINTS in (await metricsOf(task)))) requireMatches(scope, path, task);
}

function requireMatches(scope: StageScope, path: KeyPath, { task, seats }: OpenTask): void {
  if (typeof task.arena === 'string' && seats.length === 2) return;
  scope.refuse(path, 'It plays matches, which need a task on an ARENA with two sides.');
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
