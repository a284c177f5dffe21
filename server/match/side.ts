import {
  Forfeit,
  withCamera,
  type Agent,
  type AgentFactory,
  type Intent,
  type Layers,
  type Seat,
} from '../../agents/agent.js';
import { refuseNaN } from '../../agents/read-actions.js';
import type { Observer, CameraObservers } from '../../core/camera/observers.js';
import { describeUnknown, isInputError, messageOf } from '../../core/errors.js';
import { logOf, type StintRecorder } from './stint-recorder.js';
import { startupClock, stepClock, type ThinkingClock, type TimeControl } from './time-control.js';

/** A side with no players has nothing to decide, so its bot is never started. */
const NOBODY: Agent = { act() {} };

/** One agent in one match. Whatever the agent does wrong ends up in `fault`; nothing here throws or rejects. */
export class Side {
  fault?: Forfeit;
  loadout: readonly string[];
  /** The latest complete answer. In real time it stays in force while the next is awaited. */
  readonly actions: Float32Array;
  private observations = new Float32Array();
  private readonly draft: Float32Array;
  private agent!: Agent;
  private clock!: ThinkingClock;
  private stopWaiting?: () => void;

  constructor(
    readonly seat: Seat,
    private readonly firstPlayer: number,
    readonly recorder?: StintRecorder,
  ) {
    this.actions = new Float32Array(seat.players * seat.action.size);
    this.draft = this.actions.slice();
    this.loadout = seat.loadouts.length > 0 ? Array<string>(seat.players).fill(seat.loadouts[0]) : [];
  }

  async start(createAgent: AgentFactory, timeControl: TimeControl, realTime: boolean): Promise<void> {
    try {
      this.agent = this.seat.players > 0 ? createAgent(this.seat) : NOBODY;
      this.clock = startupClock(this.agent, timeControl);
      await this.waitFor(this.agent.start?.() ?? Promise.resolve(), () => this.takeLoadout());
      this.observations = new Float32Array(
        this.seat.players * withCamera(this.seat, this.agent.camera).observation.size,
      );
      this.clock = stepClock(this.agent, timeControl, realTime);
      this.recorder?.started(this.agent);
    } catch (error) {
      this.forfeit(error);
    }
  }

  /** Takes the observations for `ask`. All sides look first, so that none is charged for drawing another's pictures. */
  look(observers: CameraObservers): void {
    if (this.stopWaiting) return;
    const { seat, observations } = this;
    const observer = this.observerIn(observers);
    if (!observer) return;
    for (let player = 0; player < seat.players; player++) {
      observer.observe(this.firstPlayer + player, observations, (player * observations.length) / seat.players);
    }
  }

  /** Asks for actions, unless the agent is still busy. Returns a promise only if they are not there yet. */
  ask(): Promise<void> | undefined {
    if (this.stopWaiting || this.fault) return;
    try {
      this.recorder?.asked();
      const thinking = this.agent.act(this.observations, this.draft.fill(0));
      if (thinking) return this.waitFor(thinking, this.takeActions);
      this.takeActions();
    } catch (error) {
      this.forfeit(error);
    }
  }

  get layers(): Layers | undefined {
    return this.agent.layers;
  }

  /** One for each player, with null for one whose agent does not say. */
  intents(): readonly (Intent | null)[] {
    return this.agent?.intents?.() ?? Array<null>(this.seat.players).fill(null);
  }

  /** Call now and then, so that a bot which never answers is caught too. */
  checkTime(): void {
    try {
      if (this.stopWaiting) this.clock.check();
    } catch (error) {
      this.forfeit(error);
    }
  }

  /** Ends any wait. An answer or an error that comes later changes nothing. */
  release(): void {
    this.stopWaiting?.();
    this.stopWaiting = undefined;
  }

  /** Returns the agent's log, which ends with what the replay leaves out of its marks. */
  async close(): Promise<string | undefined> {
    this.release();
    await this.agent?.close?.();
    return logOf(this.agent, this.recorder);
  }

  /** A game that is only a picture refuses any camera but its own. */
  private observerIn(observers: CameraObservers): Observer | undefined {
    try {
      return observers.through(this.agent.camera);
    } catch (error) {
      if (!isInputError(error)) throw error;
      this.forfeit(new Forfeit('invalid', error.message));
    }
  }

  private waitFor(thinking: Promise<void>, take: () => void): Promise<void> {
    this.clock.asked();
    return new Promise((resolve) => {
      this.stopWaiting = resolve;
      thinking.then(
        () => this.stopWaiting && this.accept(take),
        (error: unknown) => this.stopWaiting && this.forfeit(error),
      );
    });
  }

  private accept(take: () => void): void {
    try {
      this.clock.answered();
      take();
      this.release();
    } catch (error) {
      this.forfeit(error);
    }
  }

  private readonly takeActions = (): void => {
    refuseNaN(this.draft, this.seat.action);
    this.actions.set(this.draft);
    this.recorder?.answered(this.agent);
  };

  private takeLoadout(): void {
    const { loadout } = this.agent;
    const { players, loadouts } = this.seat;
    if (loadout === undefined) return;
    if (!Array.isArray(loadout) || loadout.length !== players) {
      throw new Forfeit('invalid', `"loadout" must be a list of ${players} names, one for each player.`);
    }
    for (const name of loadout) {
      if (!loadouts.includes(name)) throw new Forfeit('invalid', describeUnknown('loadout', String(name), loadouts));
    }
    this.loadout = loadout;
  }

  private forfeit(error: unknown): void {
    if (this.agent) this.recorder?.takeMarks(this.agent);
    this.fault ??= error instanceof Forfeit ? error : new Forfeit('crashed', messageOf(error));
    this.release();
  }
}
