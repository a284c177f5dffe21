import { named, type OpenTask } from '../tasks/open-task.js';
import { loadBatchedAgent } from './batched-agent.js';
import type { BatchedAgent, Slot } from './slot.js';

/**
 * A teacher, and the AGENT that takes over from it in each of some of the task's situations. Every one is asked at
 * every step, since an agent may remember what it has seen.
 */
export async function loadTeachers(
  { task, seats: [seat] }: OpenTask,
  teacher: string,
  bySituation: Readonly<Record<string, string>> = {},
): Promise<BatchedAgent> {
  const general = await loadBatchedAgent(teacher, seat);
  const needs = Object.keys(bySituation).map((situation) => named('situation', task.situations, situation));
  if (needs.length === 0) return general;
  const specialists: BatchedAgent[] = [];
  for (const label of Object.values(bySituation)) specialists.push(await loadBatchedAgent(label, seat));
  /** The slot that each specialist has in place of the caller's. */
  const ownSlots = new Map<Slot, Slot[]>();

  return {
    async join(slot) {
      const own = specialists.map(() => ({ ...slot, actions: slot.actions.slice() }));
      ownSlots.set(slot, own);
      for (const [index, agent] of specialists.entries()) await agent.join(own[index]);
      return general.join(slot);
    },
    async leave(slot) {
      for (const [index, own] of ownSlots.get(slot)!.entries()) await specialists[index].leave(own);
      ownSlots.delete(slot);
      await general.leave(slot);
    },
    async act() {
      for (const agent of [general, ...specialists]) await agent.act();
      for (const [{ environment, actions }, own] of ownSlots) {
        const needed = needs.findIndex((isNeeded) => isNeeded(environment.game));
        if (needed >= 0) actions.set(own[needed].actions);
      }
    },
  };
}
