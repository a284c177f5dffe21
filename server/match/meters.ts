// How much of its bank an agent has drawn, by its CPU time or, where it has none to read, by the wall clock.
import type { Agent } from '../../agents/agent.js';

/** In seconds. `waited` is how long the latest question has been open. */
export interface Meter {
  /** What is known to be drawn while the answer is still awaited. */
  waiting(waited: number): number;
  /** The same, once it has come. */
  answered(waited: number): number;
}

export const now = (): number => performance.now() / 1000;

export const meterFor = (agent: Agent, free: number, bank: number): Meter =>
  agent.isCpuSlowToRead ? new SparingMeter(agent, free, bank) : new StepMeter(agent, free);

/** Reading CPU time costs more than a quick bot's step, so it is read only this often. */
const READ_CPU_EVERY = 0.02;

/** Charges each step for what it takes beyond the free allowance. */
class StepMeter implements Meter {
  private drawn = 0;
  private readAt = now();
  private lastCpu: number | undefined;

  constructor(
    private readonly agent: Agent,
    private readonly free: number,
  ) {
    this.lastCpu = agent.cpuSeconds?.();
  }

  waiting(waited: number): number {
    return this.drawnWith(waited, this.agent.cpuSeconds?.());
  }

  answered(waited: number): number {
    if (now() - this.readAt < Math.min(READ_CPU_EVERY, this.free)) return this.drawn;
    const cpu = this.agent.cpuSeconds?.();
    this.drawn = this.drawnWith(waited, cpu);
    this.lastCpu = cpu;
    this.readAt = now();
    return this.drawn;
  }

  private drawnWith(waited: number, cpu: number | undefined): number {
    const used = cpu === undefined || this.lastCpu === undefined ? waited : cpu - this.lastCpu;
    return this.drawn + Math.max(0, used - this.free);
  }
}

/** How slow a bot must be before its first reading, and the least time between two. */
const SLOW_READING_GAP = 1;

/**
 * For CPU time that may take longer to read than a match takes to play. It is read once when a bot proves slow, and
 * charged from then on. It is read again only when the wall clock says that the bank may be empty.
 */
class SparingMeter implements Meter {
  private first?: { readonly cpu: number | undefined };
  private readAt = 0;
  /** The waiting that was within the free allowance, which is the most that those steps can have computed for free. */
  private excused = 0;
  /** The waiting beyond it, less what a reading has shown was not spent computing. */
  private overrun = 0;

  constructor(
    private readonly agent: Agent,
    private readonly free: number,
    private readonly bank: number,
  ) {}

  waiting(waited: number): number {
    const late = Math.max(0, waited - this.free);
    if (!this.first) {
      if (this.overrun + waited < SLOW_READING_GAP) return 0;
      this.first = { cpu: this.read() };
      this.excused = 0;
    }
    if (this.overrun + late <= this.bank || now() - this.readAt < SLOW_READING_GAP) return 0;
    const cpu = this.read();
    if (cpu === undefined || this.first.cpu === undefined) return this.overrun + late;
    const drawn = cpu - this.first.cpu - this.excused - Math.min(waited, this.free);
    this.overrun = drawn - late;
    return drawn;
  }

  answered(waited: number): number {
    const drawn = this.waiting(waited);
    this.excused += Math.min(waited, this.free);
    this.overrun += Math.max(0, waited - this.free);
    return drawn;
  }

  private read(): number | undefined {
    const cpu = this.agent.cpuSeconds?.();
    this.readAt = now();
    return cpu;
  }
}
