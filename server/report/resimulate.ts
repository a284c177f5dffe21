// Runs in a report's page, bundled with the arena. A replay is far smaller than its frames.
import { ActionCodec } from '../../core/action-codec.js';
import type { Arena } from '../../core/arena.js';
import { layOut } from '../../core/layout.js';
import { unpack } from '../../core/message-pack.js';
import { frameOf, inParts, viewOf } from '../match/frames.js';
import { inspectorOf, type Inspector } from '../match/inspection.js';
import type { Playback } from '../match/playback.js';
import type { Replay } from '../match/replay.js';
import type { Frame, RecordingPart } from '../wire.js';

/** The page's own thread simulates, and can draw only between parts. */
const PART_EVERY_MS = 20;

/** What a report's page can do with the deflated body of a replay file. */
export interface Simulator {
  parts(body: Uint8Array<ArrayBuffer>): AsyncGenerator<RecordingPart>;
  inspector(body: Uint8Array<ArrayBuffer>): Promise<Inspector>;
}

export const simulatorOf = (arena: Arena): Simulator => ({
  parts: (body) => resimulate(arena, body),
  inspector: async (body) => inspectorOf(await open(arena, body)),
});

async function open(arena: Arena, body: Uint8Array<ArrayBuffer>): Promise<Playback> {
  const inflated = new Response(new Blob([body]).stream().pipeThrough(new DecompressionStream('deflate-raw')));
  const replay = unpack<Replay>(new Uint8Array(await inflated.arrayBuffer()));
  const { options, loadouts, result } = replay;
  return { replay, arena, rules: arena.rules(options), setup: { options, loadouts, seed: result.seed } };
}

async function* resimulate(arena: Arena, body: Uint8Array<ArrayBuffer>): AsyncGenerator<RecordingPart> {
  const { replay, rules, setup } = await open(arena, body);
  const { steps, actions, intents, result } = replay;
  const players = rules.teams.reduce((sum, count) => sum + count);
  const codec = new ActionCodec(layOut(rules.action), players);
  const [codes, applied] = [new Int16Array(new Uint8Array(actions).buffer), new Float32Array(codec.size)];

  const names = result.teams.map(({ agent }) => agent);
  const view = viewOf(arena, setup, names);
  async function* frames(): AsyncGenerator<Frame> {
    const simulation = arena.create(setup);
    try {
      yield frameOf(view, simulation, 0, []);
      for (let step = 0; step < steps; step++) {
        codec.decode(codes, applied, step * codec.size);
        await simulation.step(applied);
        yield frameOf(view, simulation, step + 1, simulation.events, intents);
      }
    } finally {
      simulation.dispose();
    }
  }
  yield* inParts({ view, result, lastStep: steps }, frames(), PART_EVERY_MS);
}
