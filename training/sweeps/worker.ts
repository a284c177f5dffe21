// A thread that trains one run of a sweep at a time.
import { parentPort } from 'node:worker_threads';
import { carryOut, type Ending, type RunOrder } from './order.js';

export interface ThreadTask {
  readonly order: RunOrder;
  readonly folder: string;
  /** Turns 1 when the sweep stops. */
  readonly stopped: Int32Array;
}

export default ({ order, folder, stopped }: ThreadTask): Promise<Ending> =>
  carryOut(order, folder, () => ({
    isStopped: () => Atomics.load(stopped, 0) === 1,
    onReport: ({ stage, steps }) => parentPort!.postMessage({ stage, steps }),
  }));
