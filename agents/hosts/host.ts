// The inside of a host process: it reads questions, puts them to an agent, and writes the answers.
import { readSync, writeSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { Forfeit, type Agent, type Seat } from '../agent.js';
import { layoutAt } from '../levels/choice.js';
import { MARKER } from './answer-reader.js';
import { HOST_DESCRIPTOR } from './bot-process.js';
import { describeError } from './describe-error.js';
import { FRAME, HEADER_BYTES } from './frames.js';

/** Node never frees a module, so a host that has loaded a bot afresh for each match retires in the end. */
const RETIRE_ABOVE_BYTES = 256 * 1024 * 1024;
const MAX_MATCHES = 200;

/** An agent whose camera is still as its bot wrote it. */
type Guest = Omit<Agent, 'camera'> & { readonly camera?: unknown };

/** Gives an agent that is ready to act. Matches count from 0. */
type Seating = (seat: Seat, match: number) => Promise<Guest>;

/** That of the match under way. What it marked before a fault goes with the fault. */
let guest: Guest | undefined;
let inbox = Buffer.alloc(0x10000);

/** Blocks, which wakes sooner than the event loop would. The payload is valid until the next call. */
function nextFrame(): { kind: number; payload: Buffer } {
  let length = HEADER_BYTES;
  for (let filled = 0; filled < length;) {
    const count = readSync(HOST_DESCRIPTOR, inbox, filled, inbox.length - filled, null);
    if (count === 0) process.removeAllListeners('exit').exit(0);
    filled += count;
    if (filled >= HEADER_BYTES) length = HEADER_BYTES + inbox.readUInt32LE(4);
    if (length > inbox.length) inbox = Buffer.concat([inbox], length);
  }
  return { kind: inbox.readUInt32LE(0), payload: inbox.subarray(HEADER_BYTES, length) };
}

function answer(message: object): void {
  writeSync(HOST_DESCRIPTOR, `${MARKER}${JSON.stringify(message)}\n`);
}

const nextSeat = (): Seat => JSON.parse(nextFrame().payload.toString());

/** Asks what the seat becomes with a camera. If that is refused, the process is ended. */
export function seatWith(camera: unknown): Seat {
  answer({ seatWith: camera });
  return nextSeat();
}

function giveUp(error: unknown): never {
  const fault =
    error instanceof Forfeit ? { error: error.message, status: error.status } : { error: describeError(error) };
  answer({ ...fault, debug: guest?.takeMarks?.() });
  process.removeAllListeners('exit');
  process.exit(1);
}

async function play(seat: Seat, agent: Guest): Promise<void> {
  guest = agent;
  const { loadout, camera, level, layers } = agent;
  const { size } = layoutAt(seat, level);
  const flat = new Float32Array(seat.players * size);
  const rows = Array.from({ length: seat.players }, (_, player) => flat.subarray(player * size, (player + 1) * size));
  answer({ ...layers, loadout, camera, level });

  for (let question = nextFrame(); question.kind === FRAME.observations; question = nextFrame()) {
    const { buffer, byteOffset, byteLength } = question.payload;
    await agent.act(new Float32Array(buffer.slice(byteOffset, byteOffset + byteLength)), flat.fill(0));
    answer({ actions: rows.map((row) => [...row]), debug: agent.takeMarks?.() });
    // The bot's timers and I/O get their turn while the match steps.
    await setImmediate();
  }
}

/** Node queues what a pipe cannot take at once. A host seldom lets its event loop turn, so the queue would fill its memory. */
function printWithoutQueue(stream: NodeJS.WriteStream): void {
  (stream as { _handle?: { setBlocking?(blocking: boolean): void } })._handle?.setBlocking?.(true);
}

/** Plays one match after another for the bot at `path`, until the process ends. */
export async function host(path: string, seatAgent: Seating): Promise<never> {
  [process.stdout, process.stderr].forEach(printWithoutQueue);
  process.on('uncaughtException', giveUp);
  // This runs inside the call to process.exit, so the stack shows who made it.
  process.on('exit', (code) => giveUp(new Error(`The bot exited with code ${code}.`)));
  process.on('beforeExit', () =>
    giveUp(new Forfeit('crashed', `${path} awaits a promise that nothing will ever settle.`)),
  );

  for (let match = 0; ; match++) {
    const seat = nextSeat();
    await seatAgent(seat, match)
      .then((agent) => play(seat, agent))
      .catch(giveUp);
    guest = undefined;
    answer({ reusable: match < MAX_MATCHES && process.memoryUsage.rss() < RETIRE_ABOVE_BYTES });
  }
}
