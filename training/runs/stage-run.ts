import { InputError } from '../../core/errors.js';
import { deriveSeed, Random } from '../../core/math/index.js';
import { mapValues } from '../../core/records.js';
import type { Trainer } from '../algorithms/algorithm.js';
import { inheritedWeights } from '../curriculum/inheritance.js';
import { watchAgents } from '../curriculum/inputs.js';
import { setUp, withStageBuilds, type Training, type ResolvedStage } from '../curriculum/resolved-stage.js';
import { SELF } from '../environment/vector-environment.js';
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

  static async open(run: Run, planned: ResolvedStage, record: StageRecord): Promise<StageRun> {
    const folderOf = (stage: string): string => run.folder.stageBuild(stage);
    const resolved = await withStageBuilds(planned, folderOf);
    const training = await setUp(
      resolved,
      run.settings.engine,
      run.seedFor('weights'),
      await inheritedWeights(resolved),
    );
    // A stage that has begun keeps the layers that it has trained on, which its latest build holds.
    const from = run.state.parts ? run.folder.agent : resolved.request.from;
    const layered = { ...resolved, request: { ...resolved.request, from }, task: { ...resolved.task, from } };
    const stageRun = new StageRun(run, layered, record, training);
    if (run.state.parts) restore(stageRun.parts(), run.state.parts);
    return stageRun;
  }

  private constructor(
    private readonly run: Run,
    private readonly resolved: ResolvedStage,
    private readonly record: StageRecord,
    private readonly training: Training,
  ) {
    this.publish = publisher(run, resolved, training);
    this.opponents = new Opponents(run, resolved, this.publish);
    const { population } = resolved.stage;
    const random = new Random(run.seedFor('population'));
    this.population = population && new Population(population, statesOf(this.learnerParts()), random);
  }

  /** Trains until the stage is finished, its budget is spent or the run is stopped. */
  async train(): Promise<void> {
    const { run, record, resolved } = this;
    const checkAgents = await watchAgents(resolved);
    this.publish(run.folder.agent);
    do {
      if (!this.isSpent()) await (this.population ? this.playTurn(this.population) : this.playRound());
      await checkAgents();
      this.publish(run.folder.agent);
      if (!run.settings.isStopped()) await this.tryGate();
      if (record.finished) this.publish(run.folder.stageBuild(resolved.stage.name));
      run.save(record.finished ? undefined : statesOf(this.parts()));
    } while (!record.finished && !this.isSpent() && !run.settings.isStopped() && !run.settings.isPaused?.());
  }

  close(): Promise<void> {
    return this.training.trainer.dispose();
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
    const { run, record, resolved } = this;
    const { steps: budget, checkpointEvery, reportEvery } = resolved.stage;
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
      const { steps, metrics } = await this.training.trainer.iterate({
        progress: record.steps / budget,
        random,
        request: resolved.request,
        folder: run.folder.stageBuild(resolved.stage.name),
        factors,
        collect,
      });
      if (!Number.isInteger(steps) || steps < 0)
        throw new InputError(
          `${resolved.stage.algorithm.name} must return a count of steps from "iterate", not ${steps}.`,
        );
      window.addIteration(steps, metrics);
      record.steps += steps;
      isOver = ++record.iterations % checkpointEvery === 0 || this.isSpent() || run.settings.isStopped();
      if (!isOver && record.iterations % reportEvery !== 0) continue;
      run.report(window.summary());
      window = new MetricsWindow();
    }
  }

  private beginEpisodes(opponents: readonly string[], factors: Member['factors']): Promise<void> {
    const { run, resolved } = this;
    const agentOf = (label: string): string => run.agentOf(resolved, label);
    const { teacher, specialists = {} } = this.training.trainer;
    const { inside } = resolved.stage;
    const { rewards = resolved.task.task.defaults.rewards } = resolved.request;
    // Left unnamed, the loadout would be the teacher's, and not the one that the build plays as.
    const loadout = resolved.request.loadout ?? resolved.task.seats[0].loadouts[0];
    const weighted = mapValues(rewards, (weight, name) => weight * (factors[name] ?? 1));
    const own = inside === undefined ? { ...resolved.request, loadout, rewards: weighted } : { task: agentOf(inside) };
    const seed = run.seedFor('episodes');
    const shared = {
      camera: resolved.policy.camera,
      teacher: teacher && agentOf(teacher),
      specialists: mapValues(specialists, agentOf),
    };
    const others = resolved.alongside.map(({ name, request, environments }, index) => ({
      ...request,
      ...shared,
      name,
      opponents: Array<string>(environments).fill(SELF),
      seed: deriveSeed(seed, index),
    }));
    const main = { ...own, ...shared, opponents, seed };
    return run.rollouts.begin([main, ...others]);
  }

  private async tryGate(): Promise<void> {
    const { run, record, resolved } = this;
    const { gate, minSteps } = resolved.stage;
    if (!gate) return void (record.finished = this.isSpent());
    record.gate = await judge(gate, run, resolved);
    record.finished = record.gate.passed && record.steps >= minSteps;
    run.report({ [`gate/${record.gate.measure}`]: record.gate.value });
  }

  private learnerParts(): Parts {
    const { policy, trainer } = this.training;
    return { ...trainer.parts, normaliser: policy.normaliser };
  }

  private parts(): Parts {
    const { population } = this;
    return { ...this.learnerParts(), ...(population && { population }) };
  }

  private isSpent(): boolean {
    return this.record.steps >= this.resolved.stage.steps;
  }
}
