import { MessageChannel } from 'node:worker_threads';

/** Just under the most that glibc lets its thresholds grow to (M_MMAP_THRESHOLD in mallopt(3)). */
const LARGE_BLOCK_BYTES = 31 * 1024 * 1024;

const { port1: nowhere } = new MessageChannel();
nowhere.close();

/**
 * Frees arrays without waiting for the garbage collector, by transferring them to a closed port.
 * ONNX Runtime returns new arrays from every run, and this lets the same warm memory serve the next.
 */
export function freeNow(arrays: readonly ArrayBufferView[]): void {
  const buffers = arrays.map(({ buffer }) => buffer as ArrayBuffer);
  nowhere.postMessage(undefined, buffers);
}

// Once it has seen a large block freed, glibc keeps that much for reuse instead of returning it to the system.
freeNow([new Uint8Array(LARGE_BLOCK_BYTES)]);
