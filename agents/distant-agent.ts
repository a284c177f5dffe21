import type { Camera } from '../core/camera/settings.js';
import type { ActionLayout, Layout } from '../core/layout.js';
import { Forfeit, type Agent, type Intent, type Seat } from './agent.js';
import { chooseCamera } from './choose-camera.js';
import { controllerFor, layoutAt, type Controller, type LevelChoice } from './levels/levels.js';
import { readActions } from './read-actions.js';

const MAX_MESSAGE_LENGTH = 2000;

/** What a bot in another process or on another machine sends back. Nothing in it is trusted. */
export interface Answer extends LevelChoice {
  readonly loadout?: unknown;
  readonly camera?: unknown;
  readonly actions?: unknown;
  /** Gives up the match, as `crashed` unless `status` says `invalid`. */
  readonly error?: unknown;
  readonly status?: unknown;
}

/** A bot that is asked one question at a time. A subclass carries the questions there and calls `receive` or `fail`. */
export abstract class DistantAgent implements Agent {
  loadout?: readonly string[];
  camera?: Camera;
  /** What the bot is sent, which its camera changes. */
  protected observation: Layout;
  private waiting?: { actions?: Float32Array; resolve(): void; reject(fault: unknown): void };
  private fault?: unknown;
  private choice: LevelChoice = {};
  /** That of the bot's level. */
  private layout: ActionLayout;
  private controller?: Controller;

  /** Only a bot that runs with this user's rights is `trusted` to name a file. */
  constructor(
    protected readonly seat: Seat,
    private readonly trusted = false,
  ) {
    this.observation = seat.observation;
    this.layout = seat.action;
  }

  protected abstract sendSeat(): void;
  protected abstract sendObservations(observations: Float32Array): void;

  /** Whether the bot is between questions and has done nothing wrong. */
  protected get atRest(): boolean {
    return !this.waiting && !this.fault;
  }

  get drillsFolder(): string | undefined {
    return typeof this.choice.drills === 'string' ? this.choice.drills : undefined;
  }

  async start(): Promise<void> {
    const answered = this.nextAnswer();
    this.sendSeat();
    await answered;
    this.controller = await controllerFor({ ...this.seat, observation: this.observation }, this.choice);
    if (this.controller && this.camera && this.camera.keep !== 'all') {
      throw new Forfeit('invalid', 'A control level needs the body\'s own fields, so its camera needs "keep": "all".');
    }
  }

  act(observations: Float32Array, actions: Float32Array): Promise<void> {
    const { controller } = this;
    const given = controller ? new Float32Array(this.seat.players * this.layout.size) : actions;
    const answered = this.nextAnswer(given);
    this.sendObservations(observations);
    return controller ? answered.then(() => controller(observations, given, actions)) : answered;
  }

  intents(): readonly Intent[] | undefined {
    return this.controller?.intents?.();
  }

  receive(answer: Answer): void {
    const { waiting } = this;
    try {
      if (answer.error !== undefined) {
        const message = typeof answer.error === 'string' ? answer.error : JSON.stringify(answer.error);
        throw new Forfeit(answer.status === 'invalid' ? 'invalid' : 'crashed', message.slice(0, MAX_MESSAGE_LENGTH));
      }
      if (!waiting) throw new Forfeit('invalid', 'The bot answered when it had not been asked.');
      if (waiting.actions) readActions(answer.actions, this.layout, waiting.actions);
      else this.takeChoices(answer);
      this.waiting = undefined;
      waiting.resolve();
    } catch (fault) {
      this.fail(fault);
    }
  }

  fail(fault: unknown): void {
    this.fault ??= fault;
    this.waiting?.reject(this.fault);
    this.waiting = undefined;
  }

  private takeChoices({ loadout, camera, level, decoder, drills }: Answer): void {
    if ((decoder || drills) && !this.trusted) {
      throw new Forfeit('invalid', 'A remote or sandboxed bot cannot name a "decoder" or "drills".');
    }
    this.loadout = (loadout ?? undefined) as string[] | undefined;
    ({ camera: this.camera, observation: this.observation } = chooseCamera(this.seat, camera));
    this.layout = layoutAt(this.seat, level);
    this.choice = { level, decoder, drills };
  }

  private nextAnswer(actions?: Float32Array): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.fault) reject(this.fault);
      else this.waiting = { actions, resolve, reject };
    });
  }
}
