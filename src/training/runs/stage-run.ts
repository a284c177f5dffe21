import { writeBuild } from '../../agents/onnx/build.js';
import { fitOf } from '../../agents/onnx/fit.js';
import { deriveSeed, Random } from '../../arenas/math/random.js';
import { decoderIn, withCopies } from '../curriculum/borrowing.js';
import { dealOpponents, locate, setUp, type Classroom, type Lesson } from '../curriculum/lesson.js';
import { LEAGUE, STAGE_PREFIX } from '../curriculum/schema.js';
import { mapValues } from '../engine/tf.js';
import { Policy } from '../policy/policy.js';
import { Divergence, type Rollout, type RolloutOrder } from '../rollouts/rollout.js';
import type { StageRecord } from './checkpoint.js';
import { judge } from './gate.js';
import { drawRivals, enrol } from './league.js';
import type { Run } from './run.js';
import { Tally } from './tally.js';
import { readTrainable, trainableModel } from './trainable.js';

/** The streams of random numbers that each iteration derives from the run's seed. */
const STREAM = { weights: 0, episodes: 1, learning: 2, rivals: 3, league: 4, gate: 5 };

/**
 * One stage, as rounds of iterations with a checkpoint after each. A round starts new episodes and derives its random
 * numbers from its place in the run, so it plays out the same whether or not the run was killed before it.
 */
export class StageRun {
  static async open(run: Run, lesson: Lesson, record: StageRecord): Promise<StageRun> {
    const { from, stage } = lesson;
    const { folder, state, engine } = run;
    const source = from && ('stage' in from ? folder.stageBuild(from.stage) : from.folder);
    const found = source ? await readTrainable(source) : {};
    const taken = stage.decoder === undefined ? found : decoderIn(found, new Policy(lesson.task, lesson.policy));
    const inherited = withCopies(taken, stage.copy);
    const seed = deriveSeed(state.seed, state.records.length, STREAM.weights);
    const stageRun = new StageRun(run, lesson, record, await setUp(lesson, engine, seed, inherited));
    if (state.parts) for (const [name, part] of stageRun.parts()) part.state = state.parts[name];
    return stageRun;
  }

  private constructor(
    private readonly run: Run,
    private readonly lesson: Lesson,
    private readonly record: StageRecord,
    private readonly classroom: Classroom,
  ) {}

  /** Trains until the stage is finished, its budget is spent or the run is stopped. */
  async train(): Promise<void> {
    const { run, record, lesson } = this;
    this.publish(run.folder.agent);
    do {
      if (!this.isSpent()) await this.playRound();
      this.publish(run.folder.agent);
      if (!run.isStopped()) await this.examine();
      if (record.finished) this.publish(run.folder.stageBuild(lesson.stage.name));
      run.save(
        record.finished ? undefined : Object.fromEntries(this.parts().map(([name, { state }]) => [name, state])),
      );
    } while (!record.finished && !this.isSpent() && !run.isStopped());
  }

  close(): Promise<void> {
    return this.classroom.trainer.dispose();
  }

  private async playRound(): Promise<void> {
    const { run, record } = this;
    const { steps: budget, checkpointEvery, reportEvery } = this.lesson.stage;
    const opponents = await this.opponents();
    let tally = new Tally();
    let begun: Promise<void> | undefined;
    const collect = async (order: RolloutOrder): Promise<Rollout> => {
      await (begun ??= this.beginEpisodes(opponents.map(({ agent }) => agent)));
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

  private beginEpisodes(opponents: readonly string[]): Promise<void> {
    const { teacher, specialists = {} } = this.classroom.trainer;
    const { inside } = this.lesson.stage;
    const request = {
      ...(inside === undefined ? this.lesson.request : { task: this.agentOf(inside) }),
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

  /** The present self joins the league, and some of its members are drawn to play the coming round. */
  private async rivals(): Promise<string[]> {
    const { run, lesson } = this;
    const { folder, state, matches } = run;
    const { league: settings } = lesson.stage;
    const name = String(run.steps());
    const build = folder.leagueBuild(name);
    this.publish(build, false);
    const seed = this.seedFor(STREAM.league);
    const { rating } = await enrol(state.league, name, settings, new Random(seed), async (rival) => {
      const standings = await matches.duel(lesson, [build, folder.leagueBuild(rival)], settings.games, seed);
      return standings.map(({ won, drawn }) => won + drawn / 2);
    });
    run.report({ 'league/rating': rating, 'league/members': state.league.length });
    const drawn = drawRivals(state.league, settings.rivals, new Random(this.seedFor(STREAM.rivals)));
    return drawn.map((member) => folder.leagueBuild(member.name));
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
    writeBuild(folder, {
      name: run.name,
      ...fitOf(lesson.task.seats[0], lesson.policy.camera),
      loadout: lesson.stage.loadout,
      training: { ...run.history(), policy: lesson.policy },
      models: {
        policy: policy.player(weights),
        ...policy.parts(weights),
        ...trainer.models?.(),
        ...(isTrainable && { trainable: trainableModel(weights) }),
      },
    });
  }

  private parts(): [string, { state: unknown }][] {
    const { policy, trainer } = this.classroom;
    return Object.entries({ ...trainer.parts, normaliser: policy.normaliser });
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
