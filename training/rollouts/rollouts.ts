import { NEXT_STATE } from '../../agents/onnx/policy.js';
import { deriveSeed } from '../../core/math/index.js';
import { Threads } from '../../core/node/threads.js';
import { Divergence, type Columns, type Rollout, type RolloutBuffers, type RolloutOrder } from './rollout.js';
import type * as Worker from './worker.js';

/** Spreads a task's environments over threads, which play them with batched inference into shared memory. */
export class Rollouts {
  private readonly threads: Threads[] = [];
  /** How many players each busy thread has. */
  private shares: number[] = [];
  /** At most two: one to learn from while the other fills. */
  private buffers: RolloutBuffers[] = [];
  /** What those were allocated for. */
  private shape = '';
  private orders = 0;
  private ahead?: Promise<Rollout>;

  constructor(private readonly workers: number) {}

  /** Starts new episodes: for each group, in one environment for each of its `opponents`. */
  async begin(groups: readonly Worker.Group[]): Promise<void> {
    await this.rest();
    const count = Math.min(this.workers, Math.max(...groups.map(({ opponents }) => opponents.length)));
    const opening = Array.from({ length: count }, (_, thread) => {
      const shares = groups.map((group) => ({
        ...group,
        opponents: group.opponents.filter((_, index) => index % count === thread),
        seed: deriveSeed(group.seed, thread),
      }));
      return this.call(
        thread,
        'open',
        shares.filter(({ opponents }) => opponents.length > 0),
      );
    });
    this.shares = await Promise.all(opening);
    this.buffers = [];
  }

  /** With `more`, another order follows in these episodes, so one that allows overlap is started now. */
  async collect(order: RolloutOrder, more: boolean): Promise<Rollout> {
    const rollout = await (this.ahead ?? this.start(order));
    this.ahead = order.overlap && more ? this.start(order) : undefined;
    // A failure shows when the rollout is awaited.
    this.ahead?.catch(() => {});
    return rollout;
  }

  async close(): Promise<void> {
    await this.rest();
    await Promise.allSettled(this.threads.map((_, thread) => this.call(thread, 'close', undefined)));
    await Promise.all(this.threads.map((thread) => thread.destroy()));
  }

  private async rest(): Promise<void> {
    await this.ahead?.catch(() => {});
    this.ahead = undefined;
  }

  private async start(order: RolloutOrder): Promise<Rollout> {
    const players = this.shares.reduce((sum, share) => sum + share);
    const shape = JSON.stringify([order.horizon, order.actor.widths, order.next]);
    if (shape !== this.shape) [this.shape, this.buffers] = [shape, []];
    const buffers = (this.buffers[order.overlap ? this.orders++ % 2 : 0] ??= allocate(order, players));
    let end = 0;
    const jobs = this.shares.map((share, thread) =>
      this.call(thread, 'collect', { actor: order.actor, buffers, firstPlayer: (end += share) - share }),
    );
    const episodes = await Promise.all(jobs);
    if (episodes.includes(undefined)) throw new Divergence("The policy's actions turned NaN");
    return { ...buffers, episodes: episodes.flatMap((some) => some!) };
  }

  private call<Name extends keyof typeof Worker>(
    thread: number,
    name: Name,
    argument: Parameters<(typeof Worker)[Name]>[0],
  ): ReturnType<(typeof Worker)[Name]> {
    // A pool of one, since a thread's environments must stay with it.
    this.threads[thread] ??= new Threads('dist/training/rollouts/worker.js', 1);
    return this.threads[thread].run(argument, { name }) as ReturnType<(typeof Worker)[Name]>;
  }
}

function allocate({ actor, horizon, next = [] }: RolloutOrder, players: number): RolloutBuffers {
  const rows = horizon * players;
  const floats = (width: number): Float32Array =>
    new Float32Array(new SharedArrayBuffer(rows * width * Float32Array.BYTES_PER_ELEMENT));
  const flags = (): Uint8Array => new Uint8Array(new SharedArrayBuffer(rows));
  const columnsFor = (names: readonly string[]): Columns =>
    Object.fromEntries(names.map((name) => [name, floats(actor.widths[name])]));
  const columns = columnsFor(Object.keys(actor.widths).filter((name) => name !== 'actions' && name !== NEXT_STATE));
  return {
    horizon,
    players,
    columns,
    next: columnsFor(next),
    rewards: floats(1),
    terminated: flags(),
    truncated: flags(),
    starts: flags(),
  };
}
