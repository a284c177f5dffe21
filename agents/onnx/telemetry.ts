import { isMainThread } from 'node:worker_threads';

// ONNX Runtime reads this from the process's real environment, which only the main thread can write: a worker's
// `process.env` is a copy. So every entry point imports this file before it starts a worker or a child process.
if (isMainThread) process.env.ORT_DISABLE_TELEMETRY = '1';

/** False only in a worker thread whose main thread never imported Touchline. */
export const telemetryIsOff = process.env.ORT_DISABLE_TELEMETRY === '1';
