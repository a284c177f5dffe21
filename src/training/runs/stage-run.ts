import { writeBuild } from '../../agents/onnx/build.js';
import { fitOf } from '../../agents/onnx/fit.js';
import { deriveSeed, Random } from '../../arenas/math/random.js';
import type { Trainer } from '../algorithms/algorithm.js';
import { decoderIn, withCopies } from '../curriculum/borrowing.js';
import { dealOpponents, locate, setUp, withStageBuilds, type Classroom, type Lesson } from '../curriculum/lesson.js';
import { LEAGUE, STAGE_PREFIX } from '../curriculum/schema.js';
import { mapValues } from '../engine/tf.js';
import { Policy } from '../policy/policy.js';
import { Divergence, type Rollout, type RolloutOrder } from '../rollouts/rollout.js';
import type { StageRecord } from './checkpoint.js';
import { judge } from './gate.js';
import { drawRivals, enrol } from './league.js';
import { Population, type Member } from './population.js';
import type { Run } from './run.js';
import { Tally } from './tally.js';
import { readTrainable, trainableModel } from './trainable.js';

/** The streams of random numbers that each iteration derives from the run's seed. */
const STREAM = { weights: 0, episodes: 1, learning: 2, rivals: 3, league: 4, gate: 5, population: 6 };

type Parts = Trainer['parts'];

const statesOf = (parts: Parts): Member['parts'] => mapValues(parts, ({ state }) => state);

function restore(parts: Parts, states: Member['parts']): void {
  for (const name in parts) parts[name].state = states[name];
}

/**
 * One stage, as rounds of iterations with a checkpoint after each. A round starts new episodes and derives its random
 * numbers from its place in the run, so it plays out the same whether or not the run was killed before it.
 */
export class StageRun {
  private readonly population?: Population;

  static async open(run: Run, planned: Lesson, record: StageRecord): Promise<StageRun> {
    const lesson = await withStageBuilds(planned, (name) => run.folder.stageBuild(name));
    const { from, stage } = lesson;
    const { folder, state, engine } = run;
    const source = from && ('stage' in from ? folder.stageBuild(from.stage) : from.folder);
    const found = source ? await readTrainable(source) : {};
    const taken = stage.decoder === undefined ? found : decoderIn(found, new Policy(lesson.task, lesson.policy));
    const inherited = withCopies(taken, stage.copy);
    const seed = deriveSeed(state.seed, state.records.length, STREAM.weights);
    const stageRun = new StageRun(run, lesson, record, await setUp(lesson, engine, seed, inherited));
    if (state.parts) restore(stageRun.parts(), state.parts);
    return stageRun;
  }

  private constructor(
    private readonly run: Run,
    private readonly lesson: Lesson,
    private readonly record: StageRecord,
    private readonly classroom: Classroom,
  ) {
    const { population } = lesson.stage;
    const random = new Random(this.seedFor(STREAM.population));
    this.population = population && new Population(population, statesOf(this.learnerParts()), random);
  }

  /** Trains until the stage is finished, its budget is spent or the run is stopped. */
  async train(): Promise<void> {
    const { run, record, lesson } = this;
    this.publish(run.folder.agent);
    do {
      if (!this.isSpent()) await (this.population ? this.playTurn(this.population) : this.playRound());
      this.publish(run.folder.agent);
      if (!run.isStopped()) await this.examine();
      if (record.finished) this.publish(run.folder.stageBuild(lesson.stage.name));
      run.save(record.finished ? undefined : statesOf(this.parts()));
    } while (!record.finished && !this.isSpent() && !run.isStopped());
  }

  close(): Promise<void> {
    return this.classroom.trainer.dispose();
  }

  /** One member's round. It leaves the best member on the trainer, to be published. */
  private async playTurn(population: Population): Promise<void> {
    const { parts, factors } = population.next;
    const { turn } = population;
    restore(this.learnerParts(), parts);
    await this.playRound(factors);
    const entry = await this.joinLeague();
    const random = new Random(this.seedFor(STREAM.population));
    population.endRound(statesOf(this.learnerParts()), entry, this.run.state.league, random);
    const ofBest = Object.entries(population.best.factors).map(([name, factor]) => [`population/${name}`, factor]);
    this.run.report({ 'population/turn': turn, ...Object.fromEntries(ofBest) });
    restore(this.learnerParts(), population.best.parts);
  }

  private async playRound(factors: Member['factors'] = {}): Promise<void> {
    const { run, record } = this;
    const { steps: budget, checkpointEvery, reportEvery } = this.lesson.stage;
    const opponents = await this.opponents();
    let tally = new Tally();
    let begun: Promise<void> | undefined;
    const collect = async (order: RolloutOrder): Promise<Rollout> => {
      await (begun ??= this.beginEpisodes(
        opponents.map(({ agent }) => agent),
        factors,
      ));
      const rollout = await run.rollouts.collect(order, (record.iterations + 1) % checkpointEvery !== 0);
      tally.addEpisodes(rollout.episodes, (label) => opponents.find(({ agent }) => agent === label)!.name);
      return rollout;
    };

    for (let isOver = false; !isOver;) {
      const random = new Random(this.seedFor(STREAM.learning));
      const { steps, metrics } = await this.classroom.trainer.iterate({
        progress: record.steps / budget,
        random,
        request: this.lesson.request,
        folder: run.folder.stageBuild(this.lesson.stage.name),
        factors,
        collect,
      });
      tally.addIteration(steps, metrics);
      record.steps += steps;
      isOver = ++record.iterations % checkpointEvery === 0 || this.isSpent() || run.isStopped();
      if (!isOver && record.iterations % reportEvery !== 0) continue;
      run.report(tally.summary());
      tally = new Tally();
    }
  }

  private beginEpisodes(opponents: readonly string[], factors: Member['factors']): Promise<void> {
    const { teacher, specialists = {} } = this.classroom.trainer;
    const { inside } = this.lesson.stage;
    const { rewards = this.lesson.task.task.defaults.rewards } = this.lesson.request;
    const own = {
      ...this.lesson.request,
      rewards: mapValues(rewards, (weight, name) => weight * (factors[name] ?? 1)),
    };
    const request = {
      ...(inside === undefined ? own : { task: this.agentOf(inside) }),
      camera: this.lesson.policy.camera,
      teacher: teacher && this.agentOf(teacher),
      specialists: mapValues(specialists, (name) => this.agentOf(name)),
    };
    return this.run.rollouts.begin({ ...request, seed: this.seedFor(STREAM.episodes) }, opponents);
  }

  private async opponents(): Promise<{ name: string; agent: string }[]> {
    const names = dealOpponents(this.lesson.stage);
    const rivals = names.includes(LEAGUE) ? await this.rivals() : [];
    return names.map((name, at) => ({
      name,
      agent: name === LEAGUE ? rivals[at % rivals.length] : this.agentOf(name),
    }));
  }

  /** Some of the league's members, to play the coming round. A population's join it after their rounds. */
  private async rivals(): Promise<string[]> {
    const { folder, state } = this.run;
    if (!this.population || state.league.length === 0) await this.joinLeague();
    const drawn = drawRivals(state.league, this.lesson.stage.league.rivals, new Random(this.seedFor(STREAM.rivals)));
    return drawn.map((member) => folder.leagueBuild(member.name));
  }

  /** Returns the name under which the present self is in it. */
  private async joinLeague(): Promise<string> {
    const { run, lesson } = this;
    const { folder, state, matches } = run;
    const { league: settings } = lesson.stage;
    const name = String(run.steps());
    if (state.league.some((member) => member.name === name)) return name;
    const build = folder.leagueBuild(name);
    this.publish(build, false);
    const seed = this.seedFor(STREAM.league);
    const { rating } = await enrol(state.league, name, settings, new Random(seed), (rival) =>
      matches.points(lesson, [build, folder.leagueBuild(rival)], settings.games, seed),
    );
    run.report({ 'league/rating': rating, 'league/members': state.league.length });
    return name;
  }

  private async examine(): Promise<void> {
    const { run, record, lesson } = this;
    const { gate, minSteps = 0 } = lesson.stage;
    if (!gate) return void (record.finished = this.isSpent());
    const opponents = [gate.against].flat().map((name) => this.agentOf(name));
    const trial = { lesson, matches: run.matches, build: run.folder.agent, opponents, seed: this.seedFor(STREAM.gate) };
    record.gate = await judge(gate, trial);
    record.finished = record.gate.passed && record.steps >= minSteps;
    run.report({ [`gate/${record.gate.measure}`]: record.gate.value });
  }

  private publish(folder: string, isTrainable = true): void {
    const { run, lesson } = this;
    const { policy, trainer } = this.classroom;
    const weights = { ...trainer.weights(), ...policy.normaliser.state };
    if (!Object.values(weights).every((values) => values.every(Number.isFinite))) {
      throw new Divergence('The weights are no longer finite');
    }
    const stack = lesson.task.task.stack?.(lesson.task.options);
    writeBuild(folder, {
      ...stack,
      name: run.name,
      ...fitOf(lesson.task.seats[0], lesson.policy.camera),
      loadout: lesson.stage.loadout,
      training: { ...run.history(), policy: lesson.policy },
      models: {
        policy: policy.player(weights),
        ...policy.parts(weights),
        ...trainer.models?.(),
        ...stack?.models,
        ...(isTrainable && { trainable: trainableModel(weights) }),
      },
    });
  }

  private learnerParts(): Parts {
    const { policy, trainer } = this.classroom;
    return { ...trainer.parts, normaliser: policy.normaliser };
  }

  private parts(): Parts {
    const { population } = this;
    return { ...this.learnerParts(), ...(population && { population }) };
  }

  private agentOf(name: string): string {
    if (name.startsWith(STAGE_PREFIX)) return this.run.folder.stageBuild(name.slice(STAGE_PREFIX.length));
    return locate(this.lesson.folder, name);
  }

  private isSpent(): boolean {
    return this.record.steps >= this.lesson.stage.steps;
  }

  private seedFor(stream: number): number {
    const { seed, records } = this.run.state;
    return deriveSeed(seed, records.length, stream, this.record.iterations);
  }
}
