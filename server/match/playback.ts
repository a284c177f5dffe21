import { readFile, stat } from 'node:fs/promises';
import type { Arena, Rules, Setup, Simulation } from '../../core/arena.js';
import { layOut } from '../../core/layout.js';
import { arenaIds } from '../../agents/games/registry.js';
import { InputError, refuse, unknownName } from '../../core/errors.js';
import { parseOptions } from '../../core/options.js';
import { learnedIds } from './learned-names.js';
import { loadArena } from './load-arena.js';
import { lockstep } from './pace.js';
import { decodeReplay, MAX_REPLAY_BYTES, type Replay } from './replay.js';
import { STEPS_PER_CHECKPOINT, ReplayRecorder } from './recorder.js';

/** Reads a replay's file. */
export async function readReplay(file: string): Promise<Replay> {
  const found = await stat(file).catch(() => {
    throw new InputError(`There is no replay at ${file}.`);
  });
  if (found.isDirectory())
    throw new InputError(`${file} is a folder. Give one replay, or see all of a tournament's with "touchline report".`);
  if (found.size > MAX_REPLAY_BYTES)
    throw new InputError(`${file} is larger than any replay (${MAX_REPLAY_BYTES} bytes).`);
  return decodeReplay(await readFile(file).catch(refuse(`Cannot read ${file}`)), file);
}

/** A replay, ready to be simulated again. */
export interface Playback {
  readonly replay: Replay;
  readonly arena: Arena;
  readonly rules: Rules;
  readonly setup: Setup;
  /** Is shown each position before anyone else, and may throw. */
  readonly check?: (moment: PlaybackStep) => void;
}

/** Gives the arena of a task's episode. Tasks are built on this layer, so whoever plays such replays supplies it. */
export type EpisodeArena = (replay: Replay, source?: string) => Promise<Arena>;

const matchesOnly: EpisodeArena = ({ episode }) => {
  throw new InputError(`The replay is of an episode of ${episode!.task}, and a match is needed here.`);
};

/** A replay never names code to run, so one of a user's own arena needs that module given as `source`. */
async function matchArena({ result: { arena: id } }: Replay, source?: string): Promise<Arena> {
  if (source === undefined && ![...arenaIds, ...learnedIds].includes(id)) {
    throw new InputError(`The replay is of ${id}, which Touchline does not ship. Name its module with --arena.`);
  }
  return loadArena(source ?? id, id);
}

export async function openPlayback(replay: Replay, source?: string, episodeArena = matchesOnly): Promise<Playback> {
  const { arena: id, seed } = replay.result;
  const arena = await (replay.episode ? episodeArena : matchArena)(replay, source);
  if (arena.id !== id) throw new InputError(`The replay is of ${id}, not of ${arena.id}.`);

  const options = parseOptions(arena.options, replay.options, id);
  const rules = arena.rules(options);
  const players = rules.teams.reduce((sum, count) => sum + count);
  const expectedBytes = replay.steps * players * layOut(rules.action).size * Int16Array.BYTES_PER_ELEMENT;
  if (replay.steps > rules.maxSteps || replay.actions.length !== expectedBytes) {
    throw new InputError(`The replay is damaged: its actions do not fit ${replay.steps} steps of ${id}.`);
  }
  const stranger = replay.loadouts.find((name) => !arena.loadouts?.includes(name));
  if (stranger !== undefined) throw unknownName('loadout in the replay', stranger, arena.loadouts ?? []);
  return {
    replay,
    arena,
    rules,
    setup: { options, seed, loadouts: replay.loadouts, sharedShots: replay.version === 1 },
  };
}

/** The step of a replay that is nearest to a time. */
export function stepAt({ replay, rules }: Playback, seconds: number): number {
  const step = Math.round(seconds / rules.stepSeconds);
  if (step >= 0 && step <= replay.steps) return step;
  throw new InputError(`The replay lasts ${replay.result.seconds} s, so it has no moment at ${seconds} s.`);
}

export interface PlaybackStep {
  readonly simulation: Simulation;
  /** Its `steps` count what has been played, and its `actions` are those that led here. */
  readonly recorder: ReplayRecorder;
}

/** Yields the starting position, and then the position after each step. */
export async function* moments({ replay, arena, rules, setup, check }: Playback): AsyncGenerator<PlaybackStep> {
  const simulation = arena.create(setup);
  try {
    const recorder = new ReplayRecorder(simulation, rules, new Int16Array(Uint8Array.from(replay.actions).buffer));
    const moment = { simulation, recorder };
    const pace = lockstep();
    while (recorder.steps < replay.steps) {
      check?.(moment);
      yield moment;
      await pace([]);
      await recorder.playNext();
    }
    check?.(moment);
    yield moment;
  } finally {
    simulation.dispose();
  }
}

export interface Verification {
  readonly ok: boolean;
  /** Of the new simulation. */
  readonly hash: string;
  readonly problem?: string;
}

/** Simulates a replay again, and compares hashes, score and stats with those that it claims. */
export async function verifyReplay(
  replay: Replay,
  source?: string,
  episodeArena?: EpisodeArena,
  onStep?: (steps: number) => void,
): Promise<Verification> {
  const playback = await openPlayback(replay, source, episodeArena);
  let verdict!: Verification;
  for await (const moment of moments(playback)) {
    onStep?.(moment.recorder.steps);
    if (moment.recorder.steps < replay.steps) continue;
    const problem = findProblem(playback, moment);
    verdict = { ok: problem === undefined, hash: moment.recorder.hash(), problem };
  }
  return verdict;
}

function findProblem({ replay, arena, rules }: Playback, { simulation, recorder }: PlaybackStep): string | undefined {
  const { hash, score, teams } = replay.result;
  const isEnd = recorder.steps === replay.steps;
  const hasNewCheckpoint = recorder.steps % STEPS_PER_CHECKPOINT === 1;
  if (!isEnd && !hasNewCheckpoint) return undefined;
  const parted = recorder.checkpoints.findIndex((checkpoint, index) => checkpoint !== replay.checkpoints[index]);
  if (parted >= 0)
    return `the simulation parts from the replay by ${(parted * STEPS_PER_CHECKPOINT * rules.stepSeconds).toFixed(1)} s`;
  if (!isEnd) return undefined;
  if (recorder.hash() !== hash) return 'the simulation ends in another state than the replay';
  const claimed = JSON.stringify([score, teams.map(({ stats }) => stats)]);
  const uncounted = arena.addedStats?.filter((name) => teams.every(({ stats }) => !(name in stats))) ?? [];
  const stats = rules.teams.map((_, team) => simulation.stats(team));
  const found = JSON.stringify([simulation.score, stats], (name, value) =>
    uncounted.includes(name) ? undefined : value,
  );
  return claimed === found ? undefined : 'the score or the stats are not what the actions lead to';
}

/**
 * For showing and exporting, where a replay that does not verify would pass off another match as its own. Its `moments`
 * then throw as soon as that shows, so it need be simulated only once.
 */
export async function openVerifying(file: string, source?: string, episodeArena?: EpisodeArena): Promise<Playback> {
  const playback = await openPlayback(await readReplay(file), source, episodeArena);
  const check = (moment: PlaybackStep): void => {
    const problem = findProblem(playback, moment);
    if (problem) throw new InputError(`${file} does not verify: ${problem}.`);
  };
  return { ...playback, check };
}
