import { z } from 'zod';
import { Forfeit, type Agent } from '../../agents/agent.js';
import { meterFor, now, type Meter } from './meters.js';

const seconds = z.number().min(0);

/** In seconds: CPU time for a local bot, and wall-clock time for one whose process we cannot see. */
export const timeControlSchema = z.object({
  /** Seconds that a bot may take to start. */
  startup: seconds,
  /** Seconds that each step gives a bot for free. */
  step: seconds,
  /** Seconds for whatever steps take beyond that, over the whole match. */
  bank: seconds,
  /** The least bank of a bot that plays from a camera, and keeps no fields but `cameraKeeps`. */
  cameraBank: seconds.optional(),
  /** The only fields that such a bot may `keep`. */
  cameraKeeps: z.array(z.string()).readonly().optional(),
});

export type TimeControl = Readonly<z.infer<typeof timeControlSchema>>;

export const DEFAULT_TIME_CONTROL: TimeControl = { startup: 15, step: 0.1, bank: 10 };

/** Behind CPU time stands a wall-clock limit this many times as large, for a bot that sleeps or blocks. */
const WALL_CLOCK_FACTOR = 4;

/** Times one agent's answers against a free allowance for each, and a bank for the rest. */
export class ThinkingClock {
  private readonly meter: Meter;
  private askedAt = 0;
  private wallDrawn = 0;

  constructor(
    private readonly agent: Agent,
    private readonly free: number,
    private readonly bank: number,
    /** Ends the sentence "The bot ran out of time ...". */
    private readonly limitText: string,
  ) {
    this.meter = meterFor(agent, free, bank);
  }

  asked(): void {
    this.askedAt = now();
  }

  /** Throws if the answer that is still awaited can no longer be in time. */
  check(): void {
    const waited = now() - this.askedAt;
    this.requireInTime(this.meter.waiting(waited), this.wallDrawnWith(waited));
  }

  /** Charges the answer that has just come, and throws if it was too late. */
  answered(): void {
    const waited = now() - this.askedAt;
    this.wallDrawn = this.wallDrawnWith(waited);
    this.requireInTime(this.meter.answered(waited), this.wallDrawn);
  }

  private wallDrawnWith(waited: number): number {
    return this.wallDrawn + Math.max(0, waited / WALL_CLOCK_FACTOR - this.free);
  }

  private requireInTime(cpuDrawn: number, wallDrawn: number): void {
    const { free, bank } = this;
    if (cpuDrawn > bank && this.agent.isPerson) {
      const status = this.agent.absent ? 'disconnected' : 'timeout';
      throw new Forfeit(status, `The player's page was closed, frozen or cut off for ${Math.round(free + bank)} s.`);
    }
    if (cpuDrawn > bank && this.agent.absent) throw new Forfeit('disconnected', 'The bot did not connect in time.');
    if (cpuDrawn > bank) throw new Forfeit('timeout', `The bot ran out of time ${this.limitText}.`);
    if (wallDrawn > bank) {
      const reason = `It hardly computed, but took ${WALL_CLOCK_FACTOR} times that by the wall clock. Is it waiting for something?`;
      throw new Forfeit('timeout', `The bot ran out of time ${this.limitText}. ${reason}`);
    }
  }
}

export const startupClock = (agent: Agent, { startup }: TimeControl): ThinkingClock =>
  new ThinkingClock(agent, startup, 0, `to start (${startup} s)`);

/** In real time a late answer only misses its step, so nothing accumulates and the bank limits one silence. */
export function stepClock(agent: Agent, control: TimeControl, realTime: boolean): ThinkingClock {
  const { step, cameraBank = 0, cameraKeeps = [] } = control;
  const keep = agent.camera?.keep ?? 'all';
  const needsPicture = keep !== 'all' && keep.every((name) => cameraKeeps.includes(name.split('.')[0]));
  const bank = Math.max(control.bank, needsPicture ? cameraBank : 0);
  return realTime
    ? new ThinkingClock(agent, step + bank, 0, `for one step (${step + bank} s)`)
    : new ThinkingClock(agent, step, bank, `to think (${step} s a step, and a bank of ${bank} s)`);
}
