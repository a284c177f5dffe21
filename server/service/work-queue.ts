import { Refusal } from '../rooms/access.js';
import { Semaphore } from '../semaphore.js';
import type { Activity } from './class-wire.js';

const MAX_PLAYING = 4;
const MAX_WAITING = 256;

const STILL: Record<Activity, string> = {
  uploading: 'submission is still arriving',
  checking: 'submission is still being checked',
  trying: 'trial is still being played',
};

interface Job {
  activity: Activity;
  done?: Promise<unknown>;
}

/** Waits for a free place, and then does the work that needs one. */
export type InTurn = <Result>(activity: Activity, work: () => Promise<Result>) => Promise<Result>;

/** Entrants' uploads and trials. Each name has one at a time, and only a few of all are played at once. */
export class WorkQueue {
  private readonly jobs = new Map<string, Job>();
  private readonly playing = new Semaphore(() => MAX_PLAYING);

  activityOf(name: string): Activity | undefined {
    return this.jobs.get(name)?.activity;
  }

  async run<Result>(name: string, activity: Activity, work: (inTurn: InTurn) => Promise<Result>): Promise<Result> {
    const earlier = this.activityOf(name);
    if (earlier) throw new Refusal(429, `The last ${STILL[earlier]} for "${name}". Wait for it to end.`);
    if (this.jobs.size >= MAX_WAITING) throw new Refusal(503, 'The server is busy with other submissions. Try again.');
    const job: Job = { activity };
    this.jobs.set(name, job);
    const done = work((next, turn) => ((job.activity = next), this.playing.run(turn)));
    job.done = done;
    return done.finally(() => this.jobs.delete(name));
  }

  /** Resolves when every upload that has arrived by now is accepted or refused. */
  async checked(): Promise<void> {
    await Promise.allSettled([...this.jobs.values()].map(({ activity, done }) => activity === 'checking' && done));
  }
}
