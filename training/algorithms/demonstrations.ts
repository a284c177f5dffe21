import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { withCamera, type Seat } from '../../agents/agent.js';
import { seatsFor } from '../../agents/seats.js';
import { checkFit, fitOf } from '../../agents/onnx/fit.js';
import type { Camera } from '../../core/camera/settings.js';
import { CameraObservers } from '../../core/camera/observers.js';
import { InputError, isInputError, unknownName } from '../../core/errors.js';
import { observingFor, withPadding } from '../../core/padding.js';
import { moments, openPlayback, readReplay, type Playback } from '../../server/match/playback.js';

const REPLAY_FILE = /\.replay$/;
/** Images would make a whole match too large to hold. */
const NUMBERS_AT_ONCE = 2 ** 20;

/** Whom a replay is shown to, and how. */
export interface ReplayView {
  readonly seat: Seat;
  readonly camera?: Camera;
  readonly padded?: boolean;
  /** Only the sides that this agent played. */
  readonly agent?: string;
  /** One step at a time, for a policy with a state. */
  readonly stepwise: boolean;
}

/** What some players saw in some steps of one match, and what they did about it. */
export interface Demonstration {
  /** Whether these are the match's first steps. */
  readonly isFirst: boolean;
  readonly rows: number;
  readonly observations: Float32Array;
  readonly expertActions: Float32Array;
}

/** The replays that a policy can learn from, and a note on each file that it cannot. */
export interface UsableReplays {
  readonly files: readonly string[];
  readonly notes: readonly string[];
}

/** Reads replay files, and folders of them at any depth, without playing any. */
export async function findReplays(paths: readonly string[], view: ReplayView): Promise<UsableReplays> {
  const { agent } = view;
  const [files, notes]: string[][] = [[], []];
  const agents = new Set<string>();
  for (const file of paths.flatMap(replaysAt)) {
    try {
      const playback = await openFor(view, file);
      if (playback.replay.steps === 0) continue;
      for (const team of playback.replay.result.teams) agents.add(team.agent);
      if (playersIn(playback, agent).length > 0) files.push(file);
    } catch (error) {
      if (!isInputError(error)) throw error;
      notes.push(`Left out: ${error.message.includes(file) ? '' : `${file}: `}${error.message}`);
    }
  }
  if (agents.size === 0) {
    throw new InputError([`There is no play to learn from in ${paths.join(', ')}.`, ...notes].join('\n'));
  }
  if (agent !== undefined && !agents.has(agent)) throw unknownName('agent in the replays', agent, [...agents]);
  return { files, notes };
}

/** From the files that `findReplays` gave. */
export async function* demonstrationsIn(files: readonly string[], view: ReplayView): AsyncGenerator<Demonstration> {
  for (const file of files) {
    const playback = await openFor(view, file);
    yield* watch(playback, playersIn(playback, view.agent), view);
  }
}

async function openFor({ seat, camera, padded }: ReplayView, file: string): Promise<Playback> {
  const replay = await readReplay(file);
  const { arena } = replay.result;
  if (arena !== seat.arena) throw new InputError(`${file} is a replay of ${arena}, not of ${seat.arena}.`);
  const playback = await openPlayback(replay);
  checkFit(file, fitOf(withPadding(seatIn(playback), padded), camera), seat);
  return playback;
}

const seatIn = ({ arena, setup }: Playback): Seat => seatsFor(arena, setup.options, 0)[0];

/** Those that an agent played, or with no agent all of them. */
function playersIn({ rules, replay }: Playback, agent?: string): number[] {
  const agents = rules.teams.flatMap((players, team) => Array<string>(players).fill(replay.result.teams[team].agent));
  return [...agents.keys()].filter((player) => agent === undefined || agents[player] === agent);
}

export function replaysAt(path: string): string[] {
  if (!existsSync(path)) throw new InputError(`There is no replay at ${path}.`);
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path, { recursive: true, encoding: 'utf8' }).filter((name) => REPLAY_FILE.test(name));
  return names.sort().map((name) => join(path, name));
}

async function* watch(playback: Playback, players: readonly number[], view: ReplayView): AsyncGenerator<Demonstration> {
  const { arena, setup, replay } = playback;
  const seat = withCamera(view.padded ? seatIn(playback) : view.seat, view.camera);
  const { observation, action } = withPadding(seat, view.padded);
  const observing = observingFor(seat.observation, view.padded);
  const stepsAtOnce = view.stepwise ? 1 : Math.ceil(NUMBERS_AT_ONCE / (players.length * observation.size));
  const observations = new Float32Array(stepsAtOnce * players.length * observation.size);
  const expertActions = new Float32Array(stepsAtOnce * players.length * action.size);
  let observers: CameraObservers | undefined;
  let rows = 0;
  for await (const { simulation, recorder } of moments(playback)) {
    // The recorder has the actions that led here, which answer the observations before.
    for (const player of recorder.steps > 0 ? players : []) {
      expertActions.set(
        recorder.actions.subarray(player * action.size, (player + 1) * action.size),
        rows++ * action.size,
      );
    }
    if (rows === stepsAtOnce * players.length || recorder.steps === replay.steps) {
      const [seen, done] = [
        observations.subarray(0, rows * observation.size),
        expertActions.subarray(0, rows * action.size),
      ];
      yield { isFirst: recorder.steps <= stepsAtOnce, rows, observations: seen, expertActions: done };
      rows = 0;
    }
    const observer = (observers ??= new CameraObservers(arena, setup, simulation)).through(view.camera);
    players.forEach((player, index) => observing(observer, player, observations, (rows + index) * observation.size));
  }
}
