// Tries out every name in every stage, so that a mistake in the last shows before the first has trained.
import { isAbsolute } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { checkFit, fitOf, type Layouts } from '../../agents/onnx/fit.js';
import { shippedBuilds } from '../../agents/onnx/shipped.js';
import { resolveAgent } from '../../agents/resolve.js';
import type { Arena, Options } from '../../arenas/arena.js';
import { PRACTICE_LAYOUTS } from '../../arenas/practice/layout.js';
import { describeUnknown, InputError, isInputError, unknownName } from '../../common/errors.js';
import type { Path } from '../../common/yaml-file.js';
import { withAssets } from '../../server/match/assets.js';
import { isLearned } from '../../server/match/learned-names.js';
import { PERTURBABLE } from '../algorithms/fitter.js';
import type { Engine } from '../engine/index.js';
import { Environment } from '../environment/environment.js';
import { checkProcesses } from '../environment/squad.js';
import { SELF, VectorEnvironment, type EnvironmentRequest } from '../environment/vector-environment.js';
import { NORMALISER } from '../policy/normaliser.js';
import { Policy, policySettings, type PolicySettings } from '../policy/policy.js';
import { POINTS } from '../runs/matches.js';
import { describeTrainable } from '../runs/trainable.js';
import { arenaOf, loadTask, named, openTask, type OpenTask, type TaskRequest } from '../tasks/open-task.js';
import { isModule } from '../tasks/user-export.js';
import { covers, dealOpponents, learnersIn, locate, setUp, stageOptionsOf, type Lesson } from './lesson.js';
import type { ParsedCurriculum } from './parse.js';
import { LEAGUE, SCRATCH, STAGE_PREFIX, type Stage } from './schema.js';

export async function planLessons(curriculum: ParsedCurriculum, folder: string, engine: Engine): Promise<Lesson[]> {
  const lessons: Lesson[] = [];
  for (const stage of await withOwnOptions(curriculum, folder))
    lessons.push(await new Planner(curriculum, stage, lessons, folder).plan(engine));
  return lessons;
}

/** An option that was set for every stage goes only to those that have it. If none has, the first will refuse it. */
async function withOwnOptions({ stages, sharedOptions }: ParsedCurriculum, folder: string): Promise<readonly Stage[]> {
  if (sharedOptions.length === 0) return stages;
  const namesOf = async ({ task }: Stage): Promise<string[]> =>
    Object.keys((await arenaOf(await loadTask(isModule(task) ? locate(folder, task) : task))).options.shape);
  // A task that does not load is reported with its stage.
  const known = await Promise.all(stages.map((stage) => namesOf(stage).catch((): string[] => [])));
  return stages.map((stage, index) => {
    const isForeign = (name: string): boolean =>
      sharedOptions.includes(name) && !known[index].includes(name) && known.flat().includes(name);
    return {
      ...stage,
      options: Object.fromEntries(Object.entries(stage.options).filter(([name]) => !isForeign(name))),
    };
  });
}

class Planner {
  constructor(
    private readonly curriculum: ParsedCurriculum,
    private readonly stage: Stage,
    private readonly earlier: readonly Lesson[],
    private readonly folder: string,
  ) {}

  async plan(engine: Engine): Promise<Lesson> {
    const { stage, folder } = this;
    if (this.earlierStage(stage.name)) this.refuse(['name'], `An earlier stage is also called "${stage.name}".`);
    if ((stage.minSteps ?? 0) > stage.steps)
      this.refuse(['minSteps'], `It is more than the ${stage.steps} of "steps".`);
    const request = await this.taskRequest();
    const task = await openTask(request);
    const lesson = { stage, request, task, folder, ...(await this.inheritance(task)) };
    await this.at(['policy'], () => new Policy(task, lesson.policy));
    await this.at(['task'], () => tryStep({ ...request, opponents: [SELF] }));
    if (stage.inside !== undefined) await this.at(['inside'], () => this.tryDream(lesson, stage.inside!));
    await this.at(['options'], () => task.task.stack?.(task.options));
    await this.tryOpponents(lesson);
    await this.tryPopulation(lesson);
    const notes = await this.tryAlgorithm(lesson, engine);
    await this.tryGate(lesson);
    return { ...lesson, notes };
  }

  /** Adds one setting at a time, so that the first to fail is the one to blame. */
  private async taskRequest(): Promise<TaskRequest> {
    const { stage, folder } = this;
    const found = (name: string): string => (isModule(name) ? locate(folder, name) : name);
    const { starts, loadout } = stage;
    const task = found(stage.task);
    const arena = await this.at(['task'], async () => arenaOf(await loadTask(task)));
    const options = await this.at(['options'], () => withAssets(arena, this.readyOptions(arena), folder));
    const rewards =
      stage.rewards && Object.fromEntries(Object.entries(stage.rewards).map(([name, weight]) => [found(name), weight]));
    const tryOut = (path: Path, request: Partial<TaskRequest>): Promise<OpenTask> =>
      this.at(path, () => openTask({ task, options, ...request }));

    await tryOut(['options'], {});
    await tryOut(['loadout'], { loadout });
    for (const name in stage.rewards) await tryOut(['rewards', name], { rewards: { [found(name)]: 1 } });
    for (const name in starts) await tryOut(['starts', name], { starts: { [name]: 1 } });
    return { task, options, rewards, starts, loadout };
  }

  /** Those that name no earlier stage's build. */
  private readyOptions({ options: { shape } }: Arena): Options {
    const ready = { ...this.stage.options };
    for (const [option, name] of stageOptionsOf(this.stage)) {
      if (!this.earlierStage(name)) throw unknownName('earlier stage', name, this.earlierNames());
      if (option in shape) delete ready[option];
    }
    return ready;
  }

  private async inheritance(task: OpenTask): Promise<Pick<Lesson, 'from' | 'policy'>> {
    const { from = this.earlier.at(-1)?.stage.name ?? SCRATCH, policy, decoder } = this.stage;
    if (decoder !== undefined) return this.at(['decoder'], () => this.onDecoder(decoder));
    if (from === SCRATCH) return { policy: policy ?? policySettings.parse({}) };
    const source = await this.at(['from'], () => this.sourceOf(from, task.seats[0]));
    if (policy && !isDeepStrictEqual(policy, source.policy)) {
      const advice = `Leave it out to keep that one, or add "from: ${SCRATCH}".`;
      this.refuse(['policy'], `It differs from that of ${from}: ${JSON.stringify(source.policy)}. ${advice}`);
    }
    return source;
  }

  /** The stage's own encoders, on the prior and decoder of a motor build. */
  private onDecoder(name: string): Pick<Lesson, 'from' | 'policy'> {
    const { from, policy: own = policySettings.parse({}) } = this.stage;
    if (from !== undefined) throw new InputError('A stage has either "decoder" or "from".');
    const source = this.sourceOf(name, PRACTICE_LAYOUTS);
    const { hidden, activation, latent } = source.policy;
    if (!latent) throw new InputError(`${name} has no decoder.`);
    return {
      ...source,
      policy: { ...own, hidden, activation, latent: { ...(own.latent ?? latent), prior: latent.prior } },
    };
  }

  private sourceOf(from: string, seat: Layouts): { from: Lesson['from']; policy: PolicySettings } {
    const lesson = this.earlierStage(from);
    if (lesson) {
      checkFit(`The stage ${from}`, fitOf(lesson.task.seats[0], lesson.policy.camera), seat);
      return { from: { stage: from }, policy: lesson.policy };
    }
    const shipped = shippedBuilds(seat.arena);
    const folder = Object.hasOwn(shipped, from) ? shipped[from] : locate(this.folder, from);
    if (!isAbsolute(folder)) {
      throw unknownName('earlier stage or build', from, [SCRATCH, ...this.earlierNames(), ...Object.keys(shipped)]);
    }
    return { from: { folder }, policy: describeTrainable(folder, seat) };
  }

  private async tryDream({ task, policy }: Lesson, label: string): Promise<void> {
    if (task.seats[0].players > 1) throw new InputError('A learned game has one player, and this side has more.');
    if (!policy.camera) throw new InputError('A learned game is a picture, so the policy needs a "camera".');
    if (!label.startsWith(STAGE_PREFIX)) {
      const source = locate(this.folder, label);
      if (!isLearned(source)) throw new InputError(`${label} is not a learned game.`);
      checkFit(label, fitOf((await openTask({ task: source })).seats[0], policy.camera), task.seats[0]);
      return tryStep({ task: source, camera: policy.camera });
    }
    const teacher = this.earlierStage(label.slice(STAGE_PREFIX.length));
    if (teacher?.stage.algorithm.name !== 'learn-game')
      throw new InputError(`${label} is not an earlier stage of learn-game.`);
    if (!isDeepStrictEqual(teacher.policy.camera, policy.camera)) throw new InputError(`${label} has another camera.`);
    checkFit(label, fitOf(teacher.task.seats[0], policy.camera), task.seats[0]);
  }

  private async tryOpponents(lesson: Lesson): Promise<void> {
    const { stage } = this;
    const dealt = dealOpponents(stage);
    for (const [label, weight] of Object.entries(stage.opponents)) {
      const path = ['opponents', label];
      const games = dealt.filter((name) => name === label).length;
      if (weight > 0 && games === 0) this.refuse(path, `Its share comes to none of the ${dealt.length} environments.`);
      if (label === LEAGUE) await this.requireLeague(path, lesson.task);
      else if (label !== SELF) await this.at(path, () => this.tryAgent(lesson, label, games));
    }
  }

  private async tryPopulation({ stage, task }: Lesson): Promise<void> {
    const { population, league, algorithm, rewards = task.task.defaults.rewards } = stage;
    if (!population) return;
    await this.requireLeague(['population'], task);
    if ('memory' in algorithm) this.refuse(['population'], `Its members cannot share the memory of ${algorithm.name}.`);
    if (population.size > league.size)
      this.refuse(['population', 'size'], `It is more than the league's ${league.size}.`);
    const known = [...PERTURBABLE, ...Object.keys(rewards).filter((name) => !isModule(name))];
    const unknown = population.perturb.find((name) => !known.includes(name));
    if (unknown !== undefined)
      this.refuse(['population', 'perturb'], describeUnknown('setting or reward', unknown, known));
  }

  /** `sides` is how many it would play at once. */
  private async tryAgent({ request, task }: Lesson, label: string, sides = 1): Promise<void> {
    if (!label.startsWith(STAGE_PREFIX)) {
      const agent = locate(this.folder, label);
      checkProcesses(await resolveAgent(agent, task.seats[0]), sides);
      return tryStep({ ...request, opponents: [agent] });
    }
    const name = label.slice(STAGE_PREFIX.length);
    const lesson = this.earlierStage(name);
    if (!lesson) throw unknownName('earlier stage', name, this.earlierNames());
    checkFit(`The stage ${name}`, fitOf(lesson.task.seats[0], lesson.policy.camera), task.seats[0]);
  }

  private async tryAlgorithm(lesson: Lesson, engine: Engine): Promise<Lesson['notes']> {
    const { trainer } = await this.at(['algorithm'], () => setUp(lesson, engine, 0, {}));
    const parameters = [NORMALISER, ...Object.keys(trainer.weights())];
    await trainer.dispose();
    const { teacher, specialists = {} } = trainer;
    const sides = learnersIn(lesson) / lesson.task.seats[0].players;
    if (teacher !== undefined) await this.at(['algorithm', 'teacher'], () => this.tryAgent(lesson, teacher, sides));
    for (const [situation, label] of Object.entries(specialists)) {
      await this.at(['algorithm', 'specialists', situation], () => {
        named('situation', lesson.task.task.situations, situation);
        return this.tryAgent(lesson, label, sides);
      });
    }
    const { freeze = [], copy = {} } = this.stage;
    const listed = { freeze: [freeze].flat(), copy: Object.entries(copy).flat() };
    const parts = new Set(parameters.flatMap((name) => [name.split('/')[0], name.split('/', 2).join('/')]));
    for (const [key, names] of Object.entries(listed)) {
      for (const part of names) {
        if (!lesson.from) this.refuse([key], `A stage that starts from scratch has nothing to ${key}.`);
        if (!parameters.some((name) => covers(part, name)))
          this.refuse([key], describeUnknown('part', part, [...parts]));
      }
    }
    return trainer.notes;
  }

  private async tryGate(lesson: Lesson): Promise<void> {
    const { gate } = this.stage;
    if (!gate) return;
    for (const label of [gate.against].flat()) await this.at(['gate', 'against'], () => this.tryAgent(lesson, label));
    const { metric } = gate;
    if (metric === undefined) return this.requireMatches(['gate'], lesson.task);
    const metrics = await metricsOf(lesson.task);
    await this.at(['gate', 'metric'], () => named('metric', metrics, metric));
  }

  private async requireLeague(path: Path, task: OpenTask): Promise<void> {
    if (task.seats.length !== 2 || !(POINTS in (await metricsOf(task)))) this.requireMatches(path, task);
  }

  private requireMatches(path: Path, { task, seats }: OpenTask): void {
    if (typeof task.arena === 'string' && seats.length === 2) return;
    this.refuse(path, 'It plays matches, which need a task on an ARENA with two sides.');
  }

  private earlierNames(): string[] {
    return this.earlier.map(({ stage }) => stage.name);
  }

  private earlierStage(name: string): Lesson | undefined {
    return this.earlier.find(({ stage }) => stage.name === name);
  }

  private async at<Result>(path: Path, attempt: () => Result | Promise<Result>): Promise<Result> {
    try {
      return await attempt();
    } catch (error) {
      if (isInputError(error)) this.refuse(path, error.message);
      throw error;
    }
  }

  private refuse(path: Path, message: string): never {
    throw this.curriculum.mistake(['stages', this.earlier.length, ...path], message);
  }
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
