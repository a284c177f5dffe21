import type { Simulation } from '../../core/arena.js';
import { named, type OpenTask } from '../tasks/open-task.js';
import { loadBatchedAgent, type Slot, type BatchedAgent } from './batched-agent.js';

interface Specialist {
  readonly agent: BatchedAgent;
  isNeeded(game: Simulation): boolean;
}

/** A teacher, and the AGENT that takes over from it in each of some of the task's situations. */
export async function loadTeachers(
  { task, seats: [seat] }: OpenTask,
  teacher: string,
  specialists: Readonly<Record<string, string>> = {},
): Promise<BatchedAgent> {
  const general = await loadBatchedAgent(teacher, seat);
  const others = [];
  for (const [situation, label] of Object.entries(specialists)) {
    others.push({
      isNeeded: named('situation', task.situations, situation),
      agent: await loadBatchedAgent(label, seat),
    });
  }
  return others.length > 0 ? new Teachers(general, others) : general;
}

/** Every member is asked at every step, since an agent may remember what it has seen. */
class Teachers implements BatchedAgent {
  /** The slot that each specialist has in place of the caller's. */
  private readonly ownSlots = new Map<Slot, Slot[]>();

  constructor(
    private readonly general: BatchedAgent,
    private readonly specialists: readonly Specialist[],
  ) {}

  async join(slot: Slot): ReturnType<BatchedAgent['join']> {
    const own = this.specialists.map(() => ({ ...slot, actions: slot.actions.slice() }));
    this.ownSlots.set(slot, own);
    for (const [index, { agent }] of this.specialists.entries()) await agent.join(own[index]);
    return this.general.join(slot);
  }

  async leave(slot: Slot): Promise<void> {
    for (const [index, own] of this.ownSlots.get(slot)!.entries()) await this.specialists[index].agent.leave(own);
    this.ownSlots.delete(slot);
    await this.general.leave(slot);
  }

  async act(): Promise<void> {
    await this.general.act();
    for (const { agent } of this.specialists) await agent.act();
    for (const [{ environment, actions }, own] of this.ownSlots) {
      const needed = this.specialists.findIndex(({ isNeeded }) => isNeeded(environment.game));
      if (needed >= 0) actions.set(own[needed].actions);
    }
  }
}
