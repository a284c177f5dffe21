import { parseCamera, type Camera } from '../core/camera/settings.js';
import { messageOf } from '../core/errors.js';
import type { ActionLayout, Layout } from '../core/layout.js';
import { Forfeit, withCamera, type Agent, type Intent, type Orders, type Seat } from './agent.js';
import { layersNamedIn, layoutAt } from './levels/choice.js';
import { controllerFor } from './levels/controller.js';
import type { Controller } from './levels/level.js';
import { readActions, readFloats } from './read-actions.js';

const MAX_MESSAGE_LENGTH = 2000;

/** What a bot in another process or on another machine sends back. Nothing in it is trusted. */
export interface Answer {
  /** Beside it may stand the path of a build for each of the level's layers. */
  readonly level?: unknown;
  readonly loadout?: unknown;
  readonly camera?: unknown;
  readonly actions?: unknown;
  /** In place of `actions`, the bytes of all their numbers, which are valid only during `receive`. */
  readonly floats?: unknown;
  /** The marks that it drew and logged. */
  readonly debug?: unknown;
  /** Gives up the match, as `crashed` unless `status` says `invalid`. */
  readonly error?: unknown;
  readonly status?: unknown;
}

/** The camera that a bot asks for, if any, and what it then observes. Nothing in the request is trusted. */
export function chooseCamera(seat: Seat, request: unknown): { camera?: Camera; observation: Layout } {
  try {
    const camera = request === undefined || request === null ? undefined : parseCamera(request);
    return { camera, observation: withCamera(seat, camera).observation };
  } catch (error) {
    throw new Forfeit('invalid', messageOf(error));
  }
}

/** A bot that is asked one question at a time. A subclass carries the questions there and calls `receive` or `fail`. */
export abstract class DistantAgent implements Agent {
  loadout?: readonly string[];
  camera?: Camera;
  level?: string;
  layers: Readonly<Record<string, string>> = {};
  /** What the bot is sent, which its camera changes. */
  protected observation: Layout;
  private waiting?: { actions?: Float32Array; resolve(): void; reject(fault: unknown): void };
  private fault?: unknown;
  /** That of the bot's level. */
  private layout: ActionLayout;
  private controller?: Controller;
  /** How long a controller may go on with the last orders while the next are awaited. */
  protected ordersLastMs = 0;
  private lastOrders?: Float32Array;
  private nextOrders?: { readonly given: Promise<unknown>; readonly askedAt: number };
  private marks?: unknown;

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

  async start(): Promise<void> {
    const answered = this.nextAnswer();
    this.sendSeat();
    await answered;
    this.controller = await controllerFor(this.seat, this.level, this.layers, this.camera);
    if (this.controller) this.level = undefined;
  }

  act(observations: Float32Array, actions: Float32Array): Promise<void> {
    const { controller } = this;
    if (!controller) return this.askFor(actions, observations);
    const { given, askedAt } = (this.nextOrders ??= this.askForOrders(observations));
    const mayGoOn = this.lastOrders && !this.fault && performance.now() - askedAt < this.ordersLastMs;
    return (mayGoOn ? Promise.resolve() : given).then(() => controller(observations, this.lastOrders!, actions));
  }

  intents(): readonly Intent[] | undefined {
    return this.controller?.intents?.();
  }

  orders(): Orders | undefined {
    return this.controller?.orders?.();
  }

  takeMarks(): unknown {
    const { marks } = this;
    this.marks = undefined;
    return marks;
  }

  receive(answer: Answer): void {
    const { waiting } = this;
    this.marks = answer.debug;
    try {
      if (answer.error !== undefined) {
        const message = typeof answer.error === 'string' ? answer.error : JSON.stringify(answer.error);
        throw new Forfeit(answer.status === 'invalid' ? 'invalid' : 'crashed', message.slice(0, MAX_MESSAGE_LENGTH));
      }
      if (!waiting) throw new Forfeit('invalid', 'The bot answered when it had not been asked.');
      if (!waiting.actions) this.takeChoices(answer);
      else if (Buffer.isBuffer(answer.floats)) readFloats(answer.floats, this.layout, waiting.actions);
      else readActions(answer.actions, this.layout, waiting.actions);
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

  protected takeChoices(answer: Answer): void {
    const { loadout, camera, level } = answer;
    this.layers = layersNamedIn(answer, this.seat);
    const [named] = Object.keys(this.layers);
    if (named && !this.trusted) throw new Forfeit('invalid', `A remote or sandboxed bot cannot name a "${named}".`);
    this.loadout = (loadout ?? undefined) as string[] | undefined;
    ({ camera: this.camera, observation: this.observation } = chooseCamera(this.seat, camera));
    this.layout = layoutAt(this.seat, level);
    this.level = (level ?? undefined) as string | undefined;
  }

  private askFor(actions: Float32Array, observations: Float32Array): Promise<void> {
    const answered = this.nextAnswer(actions);
    this.sendObservations(observations);
    return answered;
  }

  private askForOrders(observations: Float32Array): NonNullable<DistantAgent['nextOrders']> {
    const orders = new Float32Array(this.seat.players * this.layout.size);
    const given = this.askFor(orders, observations).then(() => {
      this.lastOrders = orders;
      this.nextOrders = undefined;
    });
    // A fault may come while nobody waits. The next step then finds it.
    given.catch(() => {});
    return { given, askedAt: performance.now() };
  }

  private nextAnswer(actions?: Float32Array): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.fault) reject(this.fault);
      else this.waiting = { actions, resolve, reject };
    });
  }
}
