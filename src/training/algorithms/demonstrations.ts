import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { seatsFor, type Seat } from '../../agents/agent.js';
import { checkFit, fitOf } from '../../agents/onnx/fit.js';
import { InputError, unknownName } from '../../common/errors.js';
import { moments, openPlayback, readReplay, type Playback } from '../../server/match/playback.js';

const REPLAY_FILE = /\.replay$/;

/** What some players saw in one match, and what they did about it. */
export interface Demonstration {
  readonly rows: number;
  readonly observations: Float32Array;
  readonly advice: Float32Array;
}

/** From replay files, and folders of them at any depth. With `agent`, only the sides that it played. */
export async function* demonstrationsIn(
  paths: readonly string[],
  seat: Seat,
  agent?: string,
): AsyncGenerator<Demonstration> {
  const agents = new Set<string>();
  for (const file of paths.flatMap(replaysAt)) {
    const playback = await openPlayback(await readReplay(file));
    const { teams } = playback.replay.result;
    const seats = seatsFor(playback.arena, playback.setup.options, 0);
    checkFit(`The replay ${file}`, fitOf(seats[0]), seat);
    const agentOfPlayer = seats.flatMap(({ team, players }) => Array<string>(players).fill(teams[team].agent));
    const players = [...agentOfPlayer.keys()].filter(
      (player) => (agent ?? agentOfPlayer[player]) === agentOfPlayer[player],
    );
    if (playback.replay.steps === 0) continue;
    for (const name of agentOfPlayer) agents.add(name);
    if (players.length > 0) yield await watch(playback, players, seat);
  }
  if (agents.size === 0) throw new InputError(`There is no play to learn from in ${paths.join(', ')}.`);
  if (agent !== undefined && !agents.has(agent)) throw unknownName('agent in the replays', agent, [...agents]);
}

function replaysAt(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  const names = readdirSync(path, { recursive: true, encoding: 'utf8' }).filter((name) => REPLAY_FILE.test(name));
  return names.sort().map((name) => join(path, name));
}

async function watch(
  playback: Playback,
  players: readonly number[],
  { observation, action }: Seat,
): Promise<Demonstration> {
  const { steps } = playback.replay;
  const rows = steps * players.length;
  const observations = new Float32Array(rows * observation.size);
  const advice = new Float32Array(rows * action.size);
  for await (const { simulation, tape } of moments(playback)) {
    players.forEach((player, index) => {
      const row = tape.steps * players.length + index;
      if (tape.steps < steps) simulation.observe(player, observations, row * observation.size);
      // The tape has the actions that led here, which answer the observation before.
      const taken = tape.actions.subarray(player * action.size, (player + 1) * action.size);
      if (tape.steps > 0) advice.set(taken, (row - players.length) * action.size);
    });
  }
  return { rows, observations, advice };
}
