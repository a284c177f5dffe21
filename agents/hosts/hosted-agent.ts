import { setImmediate } from 'node:timers/promises';
import type { Seat } from '../agent.js';
import { chooseCamera, type Answer } from '../distant-agent.js';
import type { BotProcess } from './bot-process.js';
import { frame, jsonFrame, QUESTION } from './frames.js';
import { ProcessAgent } from './process-agent.js';

const MAX_IDLE_HOSTS = 6;
const FAREWELL_MS = 1000;

/** Hosts between matches, oldest first. Starting one can take longer than a match, above all with PyTorch. */
const idleHosts: { key: string; host: BotProcess }[] = [];

function takeHost(key: string | undefined, launch: () => BotProcess): BotProcess {
  const index = idleHosts.findLastIndex((idle) => idle.key === key && idle.host.alive);
  const host = index < 0 ? launch() : idleHosts.splice(index, 1)[0].host;
  host.setIdle(false);
  return host;
}

function keepHost(key: string, host: BotProcess): void {
  host.listener = undefined;
  host.setIdle(true);
  if (idleHosts.push({ key, host }) > MAX_IDLE_HOSTS) idleHosts.shift()!.host.kill();
}

/** A bot inside one of our hosts, which gives the bot's own files a fresh start in each match. */
export class HostedAgent extends ProcessAgent {
  private onFarewell?: (reusable: boolean) => void;
  private isReseated = false;

  /** Agents of one `key` may share a host. One with no key has a new host, which ends with the match. */
  constructor(
    seat: Seat,
    launch: () => BotProcess,
    private readonly key?: string,
  ) {
    super(seat, takeHost(key, launch));
  }

  protected sendSeat(seat = this.seat): void {
    this.process.send(jsonFrame(QUESTION.seat, seat));
  }

  protected sendObservations(observations: Float32Array): void {
    this.process.ask(observations);
  }

  override receive(answer: Answer & { reusable?: unknown; seatWith?: unknown }): void {
    if (this.onFarewell) this.onFarewell(answer.reusable === true);
    else if (answer.seatWith !== undefined && !this.isReseated) this.reseat(answer.seatWith);
    else super.receive(answer);
  }

  async close(): Promise<void> {
    const reusable = this.atRest && this.process.alive && (await this.farewell());
    // What the bot printed last travels apart from its answer. It takes a whole turn of the event loop to be sure of it.
    await setImmediate();
    await setImmediate();
    if (reusable && this.key !== undefined) keepHost(this.key, this.process);
    else this.process.kill();
  }

  /** A host checks no settings and lays nothing out, so it asks what a camera does to the seat before it makes its bot. */
  private reseat(camera: unknown): void {
    this.isReseated = true;
    try {
      this.sendSeat({ ...this.seat, observation: chooseCamera(this.seat, camera).observation });
    } catch (fault) {
      this.fail(fault);
    }
  }

  private farewell(): Promise<boolean> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, FAREWELL_MS, false);
      this.onFarewell = (reusable) => {
        clearTimeout(timer);
        resolve(reusable);
      };
      this.process.send(frame(QUESTION.end));
    });
  }
}
