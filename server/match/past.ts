// A match that plays on from a moment of another. Its replay holds all of both parts, and so verifies as any does.
import { resolveAgent } from '../../agents/resolve.js';
import type { Simulation } from '../../core/arena.js';
import { InputError } from '../../core/errors.js';
import { STEPS_PER_INTENT } from './frames.js';
import { debugUntil } from './marks.js';
import { lockstep } from './pace.js';
import { openPlayback, readReplay, stepAt } from './playback.js';
import { ReplayRecorder } from './recorder.js';
import { decodeReplay, encodeReplay, type Replay } from './replay.js';
import { openVenue, requireOnePerSide, type MatchRequest, type MatchSpec } from './spec.js';
import { stintsOf, stintsUntil } from './stints.js';

/** What `planMatchFrom` takes: a replay, a moment in it, and the bots that take over. */
export interface PlayOnRequest extends Pick<MatchRequest, 'agents' | 'timeControl'> {
  /** A replay, or its file. */
  readonly from: string | Replay;
  /** In seconds. */
  readonly at: number;
  /** Needed only for a module of the user's. */
  readonly arena?: string;
}

/** The options, the seed and the loadouts are the replay's. */
export async function planMatchFrom({ from, at, arena, agents, timeControl }: PlayOnRequest): Promise<MatchSpec> {
  const replay = typeof from === 'string' ? await readReplay(from) : from;
  const { arena: id, seed, seconds, teams } = replay.result;
  // A bare name would mean the game's latest version.
  const source = arena === undefined || id.startsWith(`${arena}-v`) ? undefined : arena;
  const playback = await openPlayback(replay, source);
  const step = stepAt(playback, at);
  if (step === replay.steps && teams.every(({ status }) => status === 'ok'))
    throw new InputError(`The match was over at ${seconds} s. Choose an earlier moment.`);
  const venue = await openVenue({ arena: source ?? id, options: playback.setup.options, timeControl });
  if (venue.arena.id !== id) throw new InputError(`The replay is of ${id}, and ${source} plays ${venue.arena.id}.`);
  requireOnePerSide(venue, agents);
  const bots = await Promise.all(agents.map((label, team) => resolveAgent(label, venue.seats[team])));
  return { ...venue.conditions, seed, agents: bots, from: { replay: encodeReplay(replay), step } };
}

/** What a replay holds of the steps before the moment. */
export interface Past extends Pick<Replay, 'loadouts' | 'intents' | 'stints' | 'debug'> {
  /** Brings a new simulation to the moment. The recorder then goes on from there. */
  catchUp(simulation: Simulation, signal?: AbortSignal): Promise<ReplayRecorder>;
}

export async function openPast({ replay: bytes, step }: NonNullable<MatchSpec['from']>, arena: string): Promise<Past> {
  const { replay, rules } = await openPlayback(decodeReplay(bytes), arena);
  if (step > replay.steps) throw new InputError(`The replay has ${replay.steps} steps, not ${step}.`);
  return {
    loadouts: replay.loadouts,
    intents: replay.intents?.slice(0, Math.ceil(step / STEPS_PER_INTENT)),
    stints: stintsUntil(stintsOf(replay, rules.teams), step),
    debug: debugUntil(replay.debug ?? [], step),
    async catchUp(simulation, signal) {
      const recorder = new ReplayRecorder(simulation, rules, new Int16Array(Uint8Array.from(replay.actions).buffer));
      const pace = lockstep();
      while (recorder.steps < step) {
        signal?.throwIfAborted();
        await pace([]);
        await recorder.playNext();
      }
      if (recorder.checkpoints.some((hash, index) => hash !== replay.checkpoints[index]))
        throw new InputError('The replay does not verify up to that moment.');
      return recorder;
    },
  };
}
