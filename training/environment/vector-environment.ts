import { withCamera, type Seat } from '../../agents/agent.js';
import { parseCamera, type Camera, type CameraRequest } from '../../core/camera/settings.js';
import { deriveSeed } from '../../core/math/index.js';
import { InputError } from '../../core/errors.js';
import { observingFor, withPadding, type Observing } from '../../core/padding.js';
import { openTask, type OpenTask, type TaskRequest } from '../tasks/open-task.js';
import { Environment, studentsIn, quantiserFor } from './environment.js';
import { loadTeachers } from './teachers.js';
import { loadBatchedAgent } from './batched-agent.js';
import type { BatchedAgent } from './slot.js';

/** In place of an opponent: the caller controls every side. */
export const SELF = 'self';
export const MAX_ENVIRONMENTS = 4096;
/** The most that the images of one step may hold: 256 MiB. */
const MAX_IMAGE_NUMBERS = 2 ** 26;

/** What `VectorEnvironment.open` takes. */
export interface EnvironmentRequest extends TaskRequest {
  /** How many games run side by side. By default, one. */
  readonly environments?: number;
  /** AGENTs or `self`, dealt to the environments in turn. By default, `idle`. */
  readonly opponents?: readonly string[];
  /** An AGENT that `advise` asks what it would do in the caller's place. */
  readonly teacher?: string;
  /** Whether the caller only passes on what the teacher says, as in an evaluation. */
  readonly teacherPlays?: boolean;
  /** Where the caller passes that on only for the later rows: how many come before those. */
  readonly ownRows?: number;
  /** The AGENT that it asks instead in each of some of the task's situations. */
  readonly specialists?: Readonly<Record<string, string>>;
  /** What the caller's players see with. Opponents and teachers choose their own. */
  readonly camera?: CameraRequest;
  /** Whether their observations are filled up with zeros to the size that they have in the largest teams. */
  readonly padded?: boolean;
  readonly seed?: number;
}

/** An episode that has just ended, with its metrics. */
export interface FinishedEpisode {
  readonly environment: number;
  readonly opponent: string;
  /** In a rollout: which of the tasks `alongside` the stage's own it is of, if any. */
  readonly group?: string;
  readonly metrics: Readonly<Record<string, number>>;
  readonly trajectory?: readonly Float32Array[];
}

/** One for each environment. */
function dealOpponents({ environments = 1, opponents = ['idle'] }: EnvironmentRequest): string[] {
  if (!Number.isInteger(environments) || environments < 1 || environments > MAX_ENVIRONMENTS) {
    throw new InputError(`The number of environments must be from 1 to ${MAX_ENVIRONMENTS}, not ${environments}.`);
  }
  if (opponents.length === 0) throw new InputError(`Name at least one opponent, or "${SELF}".`);
  return Array.from({ length: environments }, (_, index) => opponents[index % opponents.length]);
}

/**
 * Many games of one task, stepped together on this thread. Each player that the caller controls is a row of every
 * buffer. The buffers are made once and overwritten by each step. A game that ends starts again within the same step.
 */
export class VectorEnvironment {
  /** For the layouts. */
  readonly seat: Seat;
  readonly rows: number;
  /** Environment i has the rows from `firstRows[i]` up to `firstRows[i + 1]`, in player order. */
  readonly firstRows: readonly number[];
  readonly observations: Float32Array;
  readonly rewards: Float32Array;
  readonly terminated: Uint8Array;
  readonly truncated: Uint8Array;
  /** Which of the task's starts each row's present episode began from. */
  readonly starts: Uint8Array;
  /** Where a row's episode has just ended, its last observation. `observations` then has the first of the next. */
  readonly finalObservations: Float32Array;
  /** The episodes that the last step ended. */
  finished: FinishedEpisode[] = [];
  readonly environments: readonly Environment[];

  private readonly observing: Observing;
  private readonly expertActions: Float32Array;
  /** Which games have ended, and have been left as they ended. */
  private readonly waiting: boolean[];
  private readonly episodesBegun: number[];
  private seed = 0;

  /** The environments are ready to step. */
  static async open(request: EnvironmentRequest): Promise<VectorEnvironment> {
    return (await VectorEnvironment.openCohorts(request, MAX_ENVIRONMENTS))[0];
  }

  /** The same environments in groups, each of which steps in its own time. By default, of the task's `cohort`. */
  static async openCohorts(request: EnvironmentRequest, size?: number): Promise<VectorEnvironment[]> {
    const { teacher, specialists, seed = 0 } = request;
    const opponents = dealOpponents(request);
    const open = await openTask(request);
    const camera = request.camera === undefined ? undefined : parseCamera(request.camera);
    // Images would push the games out of the cache anyway.
    size ??= (camera ? undefined : open.task.cohort) ?? MAX_ENVIRONMENTS;
    const cohorts: VectorEnvironment[] = [];
    try {
      for (let first = 0; first < opponents.length; first += size) {
        const own = opponents.slice(first, first + size);
        const agents = new Map<string, BatchedAgent>();
        for (const label of new Set(request.opponents ?? own))
          if (label !== SELF) agents.set(label, await loadBatchedAgent(label, open.seats[0]));
        const teaching = teacher === undefined ? undefined : await loadTeachers(open, teacher, specialists);
        cohorts.push(new VectorEnvironment(open, first, own, agents, teaching, camera, request));
        await cohorts.at(-1)!.reset(seed);
      }
      return cohorts;
    } catch (error) {
      for (const opened of cohorts) await opened.close();
      throw error;
    }
  }

  private constructor(
    open: OpenTask,
    /** Where these stand among all the environments of a request, which decides their seeds. */
    private readonly firstIndex: number,
    private readonly opponents: readonly string[],
    private readonly agents: ReadonlyMap<string, BatchedAgent>,
    private readonly teacher?: BatchedAgent,
    readonly camera?: Camera,
    { teacherPlays, ownRows, padded }: Pick<EnvironmentRequest, 'teacherPlays' | 'ownRows' | 'padded'> = {},
  ) {
    const seat = withCamera(open.seats[0], camera);
    this.seat = withPadding(seat, padded);
    this.observing = observingFor(seat.observation, padded);
    const { observation, action } = this.seat;
    let rows = 0;
    this.firstRows = [0, ...opponents.map((label) => (rows += studentsIn(open.seats, label === SELF)))];
    this.rows = rows;
    if (camera && rows * observation.size > MAX_IMAGE_NUMBERS) {
      throw new InputError(
        `The images of ${rows} players would pass 256 MiB. Use smaller ones, or fewer environments.`,
      );
    }
    this.observations = new Float32Array(rows * observation.size);
    this.finalObservations = new Float32Array(rows * observation.size);
    this.expertActions = new Float32Array(rows * action.size);
    this.rewards = new Float32Array(rows);
    this.terminated = new Uint8Array(rows);
    this.truncated = new Uint8Array(rows);
    this.starts = new Uint8Array(rows);
    this.episodesBegun = opponents.map(() => 0);
    this.waiting = opponents.map(() => false);
    const quantise = quantiserFor(open);
    this.environments = opponents.map((label, index) => {
      const expertActions = this.expertActions.subarray(this.firstRows[index] * action.size);
      const own = ownRows && ownRows - this.firstRows[index];
      const participants = { opponent: agents.get(label), teacher, teacherPlays, ownRows: own };
      return new Environment(open, participants, expertActions, quantise);
    });
  }

  /** Starts every game afresh. With a seed, all that follows repeats; without one, new episodes follow. */
  async reset(seed?: number): Promise<void> {
    if (seed !== undefined) {
      this.seed = seed;
      this.episodesBegun.fill(0);
    }
    for (const index of this.environments.keys()) await this.begin(index);
  }

  /**
   * Takes an action for each row, in layout order. They are clamped and quantised as in a match. Without `restarts`, a
   * game that ends stays in `observations` until `restart`, or else it starts again in place of its next step.
   */
  async step(actions: Float32Array, restarts = true): Promise<void> {
    const { environments, firstRows, terminated, truncated } = this;
    this.checkActions(actions);
    for (const agent of this.agents.values()) await agent.act();
    terminated.fill(0);
    truncated.fill(0);
    this.finished = [];
    // Games that take their time all start before any is awaited, so that those of one network can share a run of it.
    const awaited: number[] = [];
    const steppings = [];
    for (let index = 0; index < environments.length; index++) {
      if (this.waiting[index]) {
        this.rewards.fill(0, firstRows[index], firstRows[index + 1]);
        await this.begin(index);
        continue;
      }
      const stepping = environments[index].step(actions, firstRows[index]);
      if (stepping) steppings[awaited.push(index) - 1] = stepping;
      else if (this.settle(index, restarts)) await this.begin(index);
    }
    if (awaited.length > 0) await Promise.all(steppings);
    for (const index of awaited) if (this.settle(index, restarts)) await this.begin(index);
  }

  /** Starts the games that the last step ended and left. */
  async restart(): Promise<void> {
    for (const { environment } of this.finished) await this.begin(environment);
  }

  /** Takes up an environment's episode as it now stands, after the caller has begun or changed it. */
  takeUp(index: number): void {
    this.waiting[index] = false;
    this.observe(index, this.observations);
    this.starts.fill(this.environments[index].episode.start, this.firstRows[index], this.firstRows[index + 1]);
  }

  /** The teacher's action for each row. Ask once in each step, since an agent may remember what it has seen. */
  async advise(): Promise<Float32Array> {
    if (!this.teacher) throw new InputError('This environment was opened without a teacher.');
    await this.teacher.act();
    return this.expertActions;
  }

  async close(): Promise<void> {
    for (const environment of this.environments) await environment.end();
  }

  /** Takes in the step that a game has played. Returns whether it must now start again. */
  private settle(index: number, restarts: boolean): boolean {
    const { firstRows } = this;
    const { episode } = this.environments[index];
    const ending = episode.settle(this.rewards, firstRows[index]);
    this.observe(index, ending && restarts ? this.finalObservations : this.observations);
    if (!ending) return false;
    this[ending].fill(1, firstRows[index], firstRows[index + 1]);
    const { trajectory } = episode;
    const opponent = this.opponents[index];
    this.finished.push({ environment: index, opponent, metrics: episode.metrics(), ...(trajectory && { trajectory }) });
    this.waiting[index] = !restarts;
    return restarts;
  }

  private async begin(index: number): Promise<void> {
    await this.environments[index].begin(deriveSeed(this.seed, this.firstIndex + index, this.episodesBegun[index]++));
    this.takeUp(index);
  }

  private observe(index: number, into: Float32Array): void {
    const { observers, episode } = this.environments[index];
    const observer = observers.through(this.camera);
    let row = this.firstRows[index];
    for (const { player } of episode.students)
      this.observing(observer, player, into, row++ * this.seat.observation.size);
  }

  private checkActions(actions: Float32Array): void {
    const { size } = this.seat.action;
    if (actions.length !== this.rows * size) {
      throw new InputError(`A step takes ${this.rows} actions of ${size} numbers, not ${actions.length} numbers.`);
    }
    for (let i = 0; i < actions.length; i++) {
      if (Number.isNaN(actions[i])) throw new InputError(`The action of row ${Math.floor(i / size)} holds NaN.`);
    }
  }
}
