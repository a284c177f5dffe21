// The inside of a host process: it reads questions, puts them to an agent, and writes the answers.
import { setImmediate } from 'node:timers';
import { Forfeit, type Agent, type Seat } from '../agent.js';
import { layoutAt } from '../levels/choice.js';
import { describeError } from './describe-error.js';
import { ANSWER, HEADER_BYTES, jsonFrame } from './frames.js';
import { HostChannel } from './host-channel.js';

/** Node never frees a module, so a host that has loaded a bot afresh for each match retires in the end. */
const RETIRE_ABOVE_BYTES = 256 * 1024 * 1024;
const MAX_MATCHES = 200;

/** An agent whose camera is still as its bot wrote it. */
type Guest = Omit<Agent, 'camera'> & { readonly camera?: unknown };

/** Gives an agent that is ready to act. Matches count from 0. */
type Seating = (seat: Seat, match: number) => Promise<Guest>;

/** That of the match under way. What it marked before a fault goes with the fault. */
let guest: Guest | undefined;
const channel = new HostChannel();

const answer = (message: object): void => channel.send(jsonFrame(ANSWER.json, message));

function nextSeat(): Seat {
  channel.receive();
  return channel.json() as Seat;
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

/** A step is made of plain calls, since promises are dear in code that has not yet been optimised. */
function play(seat: Seat, agent: Guest): Promise<void> {
  guest = agent;
  const { loadout, camera, level, layers } = agent;
  const { size } = layoutAt(seat, level);
  const frame = new Uint8Array(HEADER_BYTES + seat.players * size * Float32Array.BYTES_PER_ELEMENT);
  new Uint32Array(frame.buffer).set([ANSWER.actions, frame.length - HEADER_BYTES]);
  const flat = new Float32Array(frame.buffer, HEADER_BYTES);
  const rows = (): number[][] =>
    Array.from({ length: seat.players }, (_, at) => [...flat.subarray(at * size, (at + 1) * size)]);
  answer({ ...layers, loadout, camera, level });

  return new Promise((resolve, reject) => {
    const reply = (): void => {
      const debug = agent.takeMarks?.();
      channel.reply(debug === undefined ? frame : jsonFrame(ANSWER.json, { actions: rows(), debug }));
      // The bot's timers and I/O get their turn while the match steps.
      setImmediate(step);
    };
    const step = (): void => {
      try {
        if (!channel.receive()) return resolve();
        const thinking = agent.act(channel.observations(), flat.fill(0));
        if (thinking) thinking.then(reply).catch(reject);
        else reply();
      } catch (error) {
        reject(error);
      }
    };
    step();
  });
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
