// The process that a JavaScript or TypeScript bot runs in. Its argument is the bot's file.
import { readSync, writeSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { Random } from '../../arenas/math/random.js';
import { importUserModule } from '../../common/user-module.js';
import { Forfeit, type Seat } from '../agent.js';
import { nameFields, type Bot, type CreateAgent, type Observation } from '../bot.js';
import { readActions } from '../read-actions.js';
import { MARKER } from './answer-reader.js';
import { HOST_DESCRIPTOR } from './bot-process.js';
import { describeError } from './describe-error.js';
import { FRAME, HEADER_BYTES } from './frames.js';

/** Node never frees a module, so a host that has loaded a bot afresh for each match retires in the end. */
const RETIRE_ABOVE_BYTES = 256 * 1024 * 1024;
const MAX_MATCHES = 200;

const file = process.argv[2];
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

function giveUp(error: unknown): never {
  answer(error instanceof Forfeit ? { error: error.message, status: error.status } : { error: describeError(error) });
  process.removeAllListeners('exit');
  process.exit(1);
}

async function createBot(seat: Seat, match: number): Promise<Bot> {
  const random = new Random(seat.seed);
  Math.random = () => random.next();
  const { default: createAgent } = await importUserModule(file, match);
  if (typeof createAgent !== 'function') {
    throw new Forfeit('invalid', `${file} must "export default function createAgent(seat)".`);
  }
  const bot = await (createAgent as CreateAgent)(structuredClone(seat));
  if (typeof bot?.act !== 'function') {
    throw new Forfeit('invalid', `createAgent in ${file} must return an object with a method "act".`);
  }
  return bot;
}

function observationsIn({ buffer, byteOffset, byteLength }: Buffer, { observation: layout }: Seat): Observation[] {
  const flat = new Float32Array(buffer.slice(byteOffset, byteOffset + byteLength));
  const observations = nameFields(layout, flat) as Observation[];
  observations.forEach((named, player) => {
    named.vector = flat.subarray(player * layout.size, (player + 1) * layout.size);
  });
  return observations;
}

async function play(seat: Seat, match: number): Promise<void> {
  const bot = await createBot(seat, match);
  const { size } = seat.action;
  const flat = new Float32Array(seat.players * size);
  const rows = Array.from({ length: seat.players }, (_, player) => flat.subarray(player * size, (player + 1) * size));
  answer({ loadout: bot.loadout });

  for (let question = nextFrame(); question.kind === FRAME.observations; question = nextFrame()) {
    readActions(await bot.act(observationsIn(question.payload, seat)), seat.action, flat.fill(0));
    answer({ actions: rows.map((row) => [...row]) });
    // The bot's timers and I/O get their turn while the match steps.
    await setImmediate();
  }
}

process.on('uncaughtException', giveUp);
// This runs inside the call to process.exit, so the stack shows who made it.
process.on('exit', (code) => giveUp(new Error(`The bot exited with code ${code}.`)));
process.on('beforeExit', () =>
  giveUp(new Forfeit('crashed', `${file} awaits a promise that nothing will ever settle.`)),
);

for (let match = 0; ; match++) {
  await play(JSON.parse(nextFrame().payload.toString()), match).catch(giveUp);
  answer({ reusable: match < MAX_MATCHES && process.memoryUsage.rss() < RETIRE_ABOVE_BYTES });
}
