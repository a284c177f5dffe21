// Runs in a worker's sandbox, whose root is an empty folder in memory. It lays out a job's files there, and trains.
import { appendFileSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { Socket } from 'node:net';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { stampOf } from '../../agents/fingerprint.js';
import { ANSWER, HOST_DESCRIPTOR, jsonFrame } from '../../agents/hosts/frames.js';
import { messageOf } from '../../core/errors.js';
import { JOB_FOLDER, filesOfRun } from './run-files.js';
import { piecesOf, type JobEnding, type JobOrder, type Piece } from './job.js';
import { carryOut } from './order.js';

/** A job that is slow to start trains for longer, in proportion to this. */
const USUAL_START_SECONDS = 6;

const channel = new Socket({ fd: HOST_DESCRIPTOR });
const answer = (message: object): unknown => channel.write(jsonFrame(ANSWER.json, message));

async function receive(): Promise<JobOrder> {
  const made = new Set<string>();
  for await (const line of createInterface({ input: channel })) {
    const message: Piece | { order: JobOrder } = JSON.parse(line);
    if ('order' in message) return message.order;
    // A worker on the sweep's own machine may show the file already, read-only.
    if (!made.has(message.file) && existsSync(message.file)) continue;
    made.add(message.file);
    mkdirSync(dirname(message.file), { recursive: true });
    appendFileSync(message.file, message.base64, { encoding: 'base64', mode: 0o755 });
  }
  throw new Error('The job has no order.');
}

/** Wherever a user's module lies, Node then finds for it the packages that are installed beside Touchline. */
function offerPackages(): void {
  const [packages] = /^.*\/node_modules(?=\/)/.exec(fileURLToPath(import.meta.resolve('zod')))!;
  if (!existsSync('/node_modules')) symlinkSync(packages, '/node_modules');
}

async function work(): Promise<JobEnding> {
  const order = await receive();
  offerPackages();
  mkdirSync(order.cwd, { recursive: true });
  process.chdir(order.cwd);
  const stampsNow = (): Map<string, string> =>
    new Map(filesOfRun(JOB_FOLDER).map((file) => [file, stampOf(join(JOB_FOLDER, file))]));
  const before = stampsNow();
  const ending = await carryOut(order, JOB_FOLDER, () => {
    const end = performance.now() + 1000 * order.seconds * Math.max(1, process.uptime() / USUAL_START_SECONDS);
    return { isStopped: () => false, isPaused: () => performance.now() >= end };
  });
  const after = stampsNow();
  for (const [file, stamp] of after) {
    if (before.get(file) === stamp) continue;
    for (const piece of piecesOf(file, readFileSync(join(JOB_FOLDER, file)))) answer(piece);
  }
  return { ...ending, removed: [...before.keys()].filter((file) => !after.has(file)) };
}

answer(
  await work().then(
    (ending) => ({ ending }),
    (error: unknown) => ({ error: messageOf(error) }),
  ),
);
