import { Forfeit, type Agent, type Seat } from './agent.js';
import { readActions } from './read-actions.js';

const MAX_MESSAGE_LENGTH = 2000;

/** What a bot in another process or on another machine sends back. Nothing in it is trusted. */
export interface Answer {
  readonly loadout?: unknown;
  readonly actions?: unknown;
  /** Gives up the match, as `crashed` unless `status` says `invalid`. */
  readonly error?: unknown;
  readonly status?: unknown;
}

/** A bot that is asked one question at a time. A subclass carries the questions there and calls `receive` or `fail`. */
export abstract class DistantAgent implements Agent {
  loadout?: readonly string[];
  private waiting?: { actions?: Float32Array; resolve(): void; reject(fault: unknown): void };
  private fault?: unknown;

  constructor(protected readonly seat: Seat) {}

  protected abstract sendSeat(): void;
  protected abstract sendObservations(observations: Float32Array): void;

  /** Whether the bot is between questions and has done nothing wrong. */
  protected get atRest(): boolean {
    return !this.waiting && !this.fault;
  }

  start(): Promise<void> {
    const answered = this.nextAnswer();
    this.sendSeat();
    return answered;
  }

  act(observations: Float32Array, actions: Float32Array): Promise<void> {
    const answered = this.nextAnswer(actions);
    this.sendObservations(observations);
    return answered;
  }

  receive(answer: Answer): void {
    const { waiting } = this;
    try {
      if (answer.error !== undefined) {
        const message = typeof answer.error === 'string' ? answer.error : JSON.stringify(answer.error);
        throw new Forfeit(answer.status === 'invalid' ? 'invalid' : 'crashed', message.slice(0, MAX_MESSAGE_LENGTH));
      }
      if (!waiting) throw new Forfeit('invalid', 'The bot answered when it had not been asked.');
      if (waiting.actions) readActions(answer.actions, this.seat.action, waiting.actions);
      else this.loadout = (answer.loadout ?? undefined) as string[] | undefined;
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

  private nextAnswer(actions?: Float32Array): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.fault) reject(this.fault);
      else this.waiting = { actions, resolve, reject };
    });
  }
}
