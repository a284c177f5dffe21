import { Random } from '../../core/math/random.js';
import type { Trainer } from '../algorithms/algorithm.js';
import { inheritedWeights } from '../curriculum/inheritance.js';
import { setUp, withStageBuilds, type Classroom, type Lesson } from '../curriculum/lesson.js';
import { mapValues } from '../engine/tf.js';
import type { Rollout, RolloutOrder } from '../rollouts/rollout.js';
import type { StageRecord } from './checkpoint.js';
import { judge } from './gate.js';
import { Opponents } from './opponents.js';
import { Population, type Member } from './population.js';
import { publisher, type Publish } from './publish.js';
import type { Run } from './run.js';
import { MetricsWindow } from './metrics-window.js';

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
  private readonly publish: Publish;
  private readonly opponents: Opponents;
  private readonly population?: Population;

  static async open(run: Run, planned: Lesson, record: StageRecord): Promise<StageRun> {
    const folderOf = (stage: string): string => run.folder.stageBuild(stage);
    const lesson = await withStageBuilds(planned, folderOf);
    const classroom = await setUp(lesson, run.engine, run.seedFor('weights'), await inheritedWeights(lesson));
    // A stage that has begun keeps the layers that it has trained on, which its latest build holds.
    const from = run.state.parts ? run.folder.agent : lesson.request.from;
    const layered = { ...lesson, request: { ...lesson.request, from }, task: { ...lesson.task, from } };
    const stageRun = new StageRun(run, layered, record, classroom);
    if (run.state.parts) restore(stageRun.parts(), run.state.parts);
    return stageRun;
  }

  private constructor(
    private readonly run: Run,
    private readonly lesson: Lesson,
    private readonly record: StageRecord,
    private readonly classroom: Classroom,
  ) {
    this.publish = publisher(run, lesson, classroom);
    this.opponents = new Opponents(run, lesson, this.publish);
    const { population } = lesson.stage;
    const random = new Random(run.seedFor('population'));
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
    const entry = await this.opponents.joinLeague();
    const random = new Random(this.run.seedFor('population'));
    population.endRound(statesOf(this.learnerParts()), entry, this.run.state.league, random);
    const ofBest = Object.entries(population.best.factors).map(([name, factor]) => [`population/${name}`, factor]);
    this.run.report({ 'population/turn': turn, ...Object.fromEntries(ofBest) });
    restore(this.learnerParts(), population.best.parts);
  }

  private async playRound(factors: Member['factors'] = {}): Promise<void> {
    const { run, record, lesson } = this;
    const { steps: budget, checkpointEvery, reportEvery } = lesson.stage;
    const opponents = await this.opponents.deal();
    const agents = opponents.map(({ agent }) => agent);
    let window = new MetricsWindow();
    let begun: Promise<void> | undefined;
    const collect = async (order: RolloutOrder): Promise<Rollout> => {
      await (begun ??= this.beginEpisodes(agents, factors));
      const rollout = await run.rollouts.collect(order, (record.iterations + 1) % checkpointEvery !== 0);
      window.addEpisodes(rollout.episodes, (label) => opponents[agents.indexOf(label)].name);
      return rollout;
    };

    for (let isOver = false; !isOver;) {
      const random = new Random(run.seedFor('learning'));
      const { steps, metrics } = await this.classroom.trainer.iterate({
        progress: record.steps / budget,
        random,
        request: lesson.request,
        folder: run.folder.stageBuild(lesson.stage.name),
        factors,
        collect,
      });
      window.addIteration(steps, metrics);
      record.steps += steps;
      isOver = ++record.iterations % checkpointEvery === 0 || this.isSpent() || run.isStopped();
      if (!isOver && record.iterations % reportEvery !== 0) continue;
      run.report(window.summary());
      window = new MetricsWindow();
    }
  }

  private beginEpisodes(opponents: readonly string[], factors: Member['factors']): Promise<void> {
    const { run, lesson } = this;
    const agentOf = (label: string): string => run.agentOf(lesson, label);
    const { teacher, specialists = {} } = this.classroom.trainer;
    const { inside } = lesson.stage;
    const { rewards = lesson.task.task.defaults.rewards } = lesson.request;
    const own = { ...lesson.request, rewards: mapValues(rewards, (weight, name) => weight * (factors[name] ?? 1)) };
    const request = {
      ...(inside === undefined ? own : { task: agentOf(inside) }),
      camera: lesson.policy.camera,
      teacher: teacher && agentOf(teacher),
      specialists: mapValues(specialists, agentOf),
      seed: run.seedFor('episodes'),
    };
    return run.rollouts.begin(request, opponents);
  }

  private async examine(): Promise<void> {
    const { run, record, lesson } = this;
    const { gate, minSteps = 0 } = lesson.stage;
    if (!gate) return void (record.finished = this.isSpent());
    const opponents = [gate.against].flat().map((label) => run.agentOf(lesson, label));
    const trial = { lesson, matches: run.matches, build: run.folder.agent, opponents, seed: run.seedFor('gate') };
    record.gate = await judge(gate, trial);
    record.finished = record.gate.passed && record.steps >= minSteps;
    run.report({ [`gate/${record.gate.measure}`]: record.gate.value });
  }

  private learnerParts(): Parts {
    const { policy, trainer } = this.classroom;
    return { ...trainer.parts, normaliser: policy.normaliser };
  }

  private parts(): Parts {
    const { population } = this;
    return { ...this.learnerParts(), ...(population && { population }) };
  }

  private isSpent(): boolean {
    return this.record.steps >= this.lesson.stage.steps;
  }
}
