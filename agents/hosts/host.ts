// The inside of a host process: it reads questions, puts them to an agent, and writes the answers.
import { readSync, writeSync } from 'node:fs';
import { setImmediate } from 'node:timers';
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
let inbox = new DataView(new ArrayBuffer(0x10000));

/** Blocks, which wakes sooner than the event loop would. Returns the frame's kind, and leaves the rest in the inbox. */
function nextFrame(): number {
  let length = HEADER_BYTES;
  for (let filled = 0; filled < length;) {
    const count = readSync(HOST_DESCRIPTOR, inbox, filled, inbox.byteLength - filled, null);
    if (count === 0) process.removeAllListeners('exit').exit(0);
    filled += count;
    if (filled >= HEADER_BYTES) length = HEADER_BYTES + payloadBytes();
    if (length > inbox.byteLength) {
      const larger = new Uint8Array(length);
      larger.set(new Uint8Array(inbox.buffer));
      inbox = new DataView(larger.buffer);
    }
  }
  return inbox.getUint32(0, true);
}

const payloadBytes = (): number => inbox.getUint32(4, true);

function answer(message: object): void {
  writeSync(HOST_DESCRIPTOR, `${MARKER}${JSON.stringify(message)}\n`);
}

function nextSeat(): Seat {
  nextFrame();
  return JSON.parse(Buffer.from(inbox.buffer, HEADER_BYTES, payloadBytes()).toString());
}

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
  const rows = Array.from({ length: seat.players }, (): number[] => []);
  answer({ ...layers, loadout, camera, level });

  while (nextFrame() === FRAME.observations) {
    await agent.act(new Float32Array(new Float32Array(inbox.buffer, HEADER_BYTES, payloadBytes() / 4)), flat.fill(0));
    for (let i = 0; i < flat.length; i++) rows[Math.floor(i / size)][i % size] = flat[i];
    answer({ actions: rows, debug: agent.takeMarks?.() });
    // The bot's timers and I/O get their turn while the match steps.
    await new Promise(setImmediate);
  }
}

/**
 * Node queues what a pipe cannot take at once. A host seldom lets its event loop turn, so the queue would fill its memory.
 * Node makes each stream on first use, which is slow, and many bots never print.
 */
function printWithoutQueue(name: 'stdout' | 'stderr'): void {
  const lazy = Object.getOwnPropertyDescriptor(process, name)!;
  Object.defineProperty(process, name, {
    get() {
      const stream = Object.defineProperty(process, name, lazy)[name];
      (stream as { _handle?: { setBlocking?(blocking: boolean): void } })._handle?.setBlocking?.(true);
      return stream;
    },
  });
}

/** Plays one match after another for the bot at `path`, until the process ends. */
export async function host(path: string, seatAgent: Seating): Promise<never> {
  printWithoutQueue('stdout');
  printWithoutQueue('stderr');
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
