import { InputError } from '../../core/errors.js';
import { deriveSeed, Random } from '../../core/math/index.js';
import { mapValues } from '../../core/records.js';
import type { Trainer } from '../algorithms/algorithm.js';
import { inheritedWeights } from '../curriculum/inheritance.js';
import { watchAgents } from '../curriculum/inputs.js';
import { setUp, withStageBuilds, type Training, type ResolvedStage } from '../curriculum/resolved-stage.js';
import { SELF, type FinishedEpisode } from '../environment/vector-environment.js';
import type { Rollout, RolloutOrder } from '../rollouts/rollout.js';
import type { StageRecord } from './checkpoint.js';
import { Exploiters } from './exploiters.js';
import { judge } from './gate.js';
import { resultsOf } from './matches.js';
import { Opponents, type Opponent } from './opponents.js';
import { Population, type Member } from './population.js';
import { publisher, type Publish } from './publish.js';
import type { Run } from './run.js';
import { MetricsWindow } from './metrics-window.js';

type Parts = Trainer['parts'];

const statesOf = (parts: Parts): Member['parts'] => mapValues(parts, ({ state }) => state);

/** One that further training leaves as it is, even where a replay buffer is written in place. */
const snapshotOf = (parts: Parts): Member['parts'] => structuredClone(statesOf(parts));

/** Who trains in a round, and against whom. */
interface Round {
  readonly opponents: readonly Opponent[];
  readonly factors?: Member['factors'];
  /** It plays none of the tasks `alongside`, and has metrics of its own. */
  readonly isExploiter?: boolean;
}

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
  private readonly exploiters?: Exploiters;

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
    const { population, league, checkpointEvery } = resolved.stage;
    const random = new Random(run.seedFor('population'));
    this.population = population && new Population(population, statesOf(this.learnerParts()), random);
    this.exploiters =
      league.exploiters && new Exploiters(league.exploiters, checkpointEvery, () => snapshotOf(this.learnerParts()));
  }

  /** Trains until the stage is finished, its budget is spent or the run is stopped. */
  async train(): Promise<void> {
    const { run, record, resolved } = this;
    const checkAgents = await watchAgents(resolved);
    this.publish(run.folder.agent);
    do {
      if (!this.isSpent()) await this.playNext();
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

  private playNext(): Promise<void> {
    const { exploiters, population } = this;
    if (exploiters?.isDue(this.record.iterations)) return this.playExploiter(exploiters);
    return population ? this.playTurn(population) : this.playLearner();
  }

  private async playLearner(factors?: Member['factors']): Promise<void> {
    const { opponents } = this;
    opponents.learnFrom(await this.playRound({ opponents: await opponents.deal(), factors }));
  }

  /** One of an exploiter's rounds. It leaves the learner on the trainer, to be published. */
  private async playExploiter(exploiters: Exploiters): Promise<void> {
    const { opponents } = this;
    const parts = this.learnerParts();
    if (!exploiters.state) await opponents.joinLeague();
    const learner = snapshotOf(parts);
    restore(parts, exploiters.next(learner));
    const episodes = await this.playRound({ opponents: opponents.dealLearner(), isExploiter: true });
    exploiters.state = exploiters.isDue(this.record.iterations) ? snapshotOf(parts) : null;
    if (!exploiters.state) await opponents.admitExploiter(resultsOf(episodes));
    restore(parts, learner);
  }

  /** One member's round. It leaves the best member on the trainer, to be published. */
  private async playTurn(population: Population): Promise<void> {
    const { parts, factors } = population.next;
    const { turn } = population;
    restore(this.learnerParts(), parts);
    await this.playLearner(factors);
    const entry = await this.opponents.joinLeague();
    const random = new Random(this.run.seedFor('population'));
    population.endRound(statesOf(this.learnerParts()), entry, this.run.state.league, random);
    const ofBest = Object.entries(population.best.factors).map(([name, factor]) => [`population/${name}`, factor]);
    this.run.report({ 'population/turn': turn, ...Object.fromEntries(ofBest) });
    restore(this.learnerParts(), population.best.parts);
  }

  /** Returns the episodes that ended. */
  private async playRound(round: Round): Promise<FinishedEpisode[]> {
    const { run, record, resolved } = this;
    const { steps: budget, checkpointEvery, reportEvery } = resolved.stage;
    const { opponents, factors = {}, isExploiter } = round;
    const agents = opponents.map(({ agent }) => agent);
    const episodes: FinishedEpisode[] = [];
    let window = new MetricsWindow();
    let begun: Promise<void> | undefined;
    const collect = async (order: RolloutOrder): Promise<Rollout> => {
      await (begun ??= this.beginEpisodes(round));
      const rollout = await run.rollouts.collect(order, (record.iterations + 1) % checkpointEvery !== 0);
      window.addEpisodes(rollout.episodes, (label) => opponents[agents.indexOf(label)].name);
      for (const { trajectory: _, ...episode } of rollout.episodes) episodes.push(episode);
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
      run.report(window.summary(isExploiter ? 'exploiter' : undefined));
      window = new MetricsWindow();
    }
    return episodes;
  }

  private beginEpisodes({ opponents, factors = {}, isExploiter }: Round): Promise<void> {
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
      padded: resolved.policy.padded,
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
    const main = { ...own, ...shared, opponents: opponents.map(({ agent }) => agent), seed };
    return run.rollouts.begin(isExploiter ? [main] : [main, ...others]);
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
    const { population, exploiters } = this;
    return { ...this.learnerParts(), ...(population && { population }), ...(exploiters && { exploiters }) };
  }

  private isSpent(): boolean {
    return this.record.steps >= this.resolved.stage.steps;
  }
}
