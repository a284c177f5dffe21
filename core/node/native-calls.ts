// A thread that is ended inside a call to a native addon aborts the whole process. So a pool's threads count themselves
// in and out of such calls, and whoever ends them first shuts the gate and waits for the count to fall to zero.
import { workerData } from 'node:worker_threads';

const [IS_SHUT, INSIDE] = [0, 1];
/** In case a thread has died inside, or something else on it never yields. */
const LONGEST_WAIT_MS = 5000;

export type NativeCallLock = Int32Array;

export const newGate = (): NativeCallLock => new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));

const ownGate: NativeCallLock | undefined = workerData?.touchlineGate;

/** Once this thread's gate is shut, the call is not made and never settles. */
export async function callNative<Result>(call: () => Promise<Result>): Promise<Result> {
  if (!ownGate) return call();
  Atomics.add(ownGate, INSIDE, 1);
  try {
    if (!Atomics.load(ownGate, IS_SHUT)) return await call();
  } finally {
    Atomics.sub(ownGate, INSIDE, 1);
    Atomics.notify(ownGate, INSIDE);
  }
  return new Promise(() => {});
}

/** It blocks, so that it also works as the process exits. */
export function shut(gate: NativeCallLock): void {
  Atomics.store(gate, IS_SHUT, 1);
  for (let inside; (inside = Atomics.load(gate, INSIDE)) > 0;) {
    if (Atomics.wait(gate, INSIDE, inside, LONGEST_WAIT_MS) === 'timed-out') return;
  }
}
