import type { Simulation } from '../../core/arena.js';
import { named, type OpenTask } from '../tasks/open-task.js';
import { loadSquad, type Post, type Squad } from './squad.js';

interface Specialist {
  readonly squad: Squad;
  isNeeded(game: Simulation): boolean;
}

/** A teacher, and the AGENT that takes over from it in each of some of the task's situations. */
export async function loadTeachers(
  { task, seats: [seat] }: OpenTask,
  teacher: string,
  specialists: Readonly<Record<string, string>> = {},
): Promise<Squad> {
  const general = await loadSquad(teacher, seat);
  const others = [];
  for (const [situation, label] of Object.entries(specialists)) {
    others.push({ isNeeded: named('situation', task.situations, situation), squad: await loadSquad(label, seat) });
  }
  return others.length > 0 ? new Panel(general, others) : general;
}

/** Every member is asked at every step, since an agent may remember what it has seen. */
class Panel implements Squad {
  /** The post that each specialist has in place of the caller's. */
  private readonly deputies = new Map<Post, Post[]>();

  constructor(
    private readonly general: Squad,
    private readonly specialists: readonly Specialist[],
  ) {}

  async join(post: Post): ReturnType<Squad['join']> {
    const own = this.specialists.map(() => ({ ...post, actions: post.actions.slice() }));
    this.deputies.set(post, own);
    for (const [index, { squad }] of this.specialists.entries()) await squad.join(own[index]);
    return this.general.join(post);
  }

  async leave(post: Post): Promise<void> {
    for (const [index, own] of this.deputies.get(post)!.entries()) await this.specialists[index].squad.leave(own);
    this.deputies.delete(post);
    await this.general.leave(post);
  }

  async act(): Promise<void> {
    await this.general.act();
    for (const { squad } of this.specialists) await squad.act();
    for (const [{ venue, actions }, own] of this.deputies) {
      const needed = this.specialists.findIndex(({ isNeeded }) => isNeeded(venue.game));
      if (needed >= 0) actions.set(own[needed].actions);
    }
  }
}
