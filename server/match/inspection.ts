// What each bot saw and ordered at one step of a replay. This also runs in a report's page, so it imports nothing from Node.
import { ActionCodec } from '../../core/action-codec.js';
import type { Simulation } from '../../core/arena.js';
import { layoutThrough } from '../../core/camera/fields.js';
import { CameraObservers } from '../../core/camera/observers.js';
import { parseCamera } from '../../core/camera/settings.js';
import { InputError } from '../../core/errors.js';
import { layOut, type Layout } from '../../core/layout.js';
import { bytesOf } from '../../core/message-pack.js';
import type { Inspection, Readings } from '../wire.js';
import type { Playback } from './playback.js';
import { ordersAt, stintsOf } from './stints.js';

/** A replay has at most so many bookmarks, no closer than so many steps. */
const BOOKMARKS = { most: 64, leastApart: 50 };
const YIELD_EVERY_MS = 20;

/** A snapshot from which a later moment is reached sooner than from the start. */
export interface Bookmark {
  readonly step: number;
  readonly snapshot: Uint8Array;
}

export interface Inspected {
  readonly inspection: Inspection;
  /** Those that were passed on the way. */
  readonly bookmarks: readonly Bookmark[];
}

export async function inspect(playback: Playback, step: number, from?: Bookmark): Promise<Inspected> {
  const { arena, rules, setup, replay } = playback;
  if (step > replay.steps) throw new InputError(`The replay has ${replay.steps} steps, so it has no step ${step}.`);
  const players = rules.teams.reduce((sum, count) => sum + count);
  const codec = new ActionCodec(layOut(rules.action), players);
  const [codes, actions] = [new Int16Array(Uint8Array.from(replay.actions).buffer), new Float32Array(codec.size)];
  // A task's game may hold more than its snapshots do, and its episodes are short.
  const apart = replay.episode ? Infinity : Math.max(BOOKMARKS.leastApart, Math.ceil(replay.steps / BOOKMARKS.most));
  const bookmarks = [];
  const simulation = arena.create(setup);
  try {
    if (from) simulation.restore(from.snapshot);
    let yieldedAt = performance.now();
    for (let played = from?.step ?? 0; played < step;) {
      codec.decode(codes, actions, played * codec.size);
      await simulation.step(actions);
      if (++played % apart === 0) bookmarks.push({ step: played, snapshot: simulation.snapshot() });
      if (performance.now() - yieldedAt < YIELD_EVERY_MS) continue;
      await new Promise((resolve) => setTimeout(resolve));
      yieldedAt = performance.now();
    }
    const isLast = step === replay.steps;
    if (!isLast) codec.decode(codes, actions, step * codec.size);
    return { inspection: inspectionOf(playback, simulation, step, isLast ? undefined : actions), bookmarks };
  } finally {
    simulation.dispose();
  }
}

const readings = (layout: Layout, values: Float32Array): Readings => ({ layout, values: bytesOf(values.slice()) });

function inspectionOf(playback: Playback, simulation: Simulation, step: number, actions?: Float32Array): Inspection {
  const { arena, rules, setup, replay } = playback;
  const observers = new CameraObservers(arena, setup, simulation);
  const [plain, action] = [layOut(rules.observation), layOut(rules.action)];
  // The last position belongs to whoever led to it.
  const decided = Math.max(0, Math.min(step, replay.steps - 1));
  const stints = stintsOf(replay, rules.teams).filter(
    ({ firstStep, steps }) => firstStep <= decided && decided < firstStep + Math.max(1, steps),
  );
  const bots = stints.map((stint) => {
    const { agent, team, firstPlayer, players, orders } = stint;
    const camera = stint.camera && parseCamera(stint.camera);
    const layout = camera ? layoutThrough(camera, plain) : plain;
    const seen = new Float32Array(players * layout.size);
    for (let at = 0; at < players; at++) observers.through(camera).observe(firstPlayer + at, seen, at * layout.size);
    const given = ordersAt(stint, step);
    const own = actions?.subarray(firstPlayer * action.size, (firstPlayer + players) * action.size);
    return {
      ...{ agent, team, firstPlayer, players, observations: readings(layout, seen) },
      ...(given && { level: orders!.level, orders: readings(layOut(orders!.fields), given) }),
      ...(own && { actions: readings(action, own) }),
    };
  });
  return { step, bots };
}

export type Inspector = (step: number) => Promise<Inspection>;

/** Inspects moments of one replay, each from the nearest bookmark that an earlier call has left. */
export function bookmarking(run: (step: number, from?: Bookmark) => Promise<Inspected>): Inspector {
  const kept = new Map<number, Bookmark>();
  return async (step) => {
    const nearest = Math.max(...[...kept.keys()].filter((earlier) => earlier <= step));
    const { inspection, bookmarks } = await run(step, kept.get(nearest));
    for (const bookmark of bookmarks) kept.set(bookmark.step, bookmark);
    return inspection;
  };
}

/** The same, on this thread. */
export const inspectorOf = (playback: Playback): Inspector =>
  bookmarking((step, from) => inspect(playback, step, from));
