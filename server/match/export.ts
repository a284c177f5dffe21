import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { extname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { stringify } from 'csv-stringify';
import { nameFields } from '../../agents/bot.js';
import { layOut, type Field } from '../../core/layout.js';
import { POSE_SIZE } from '../../core/scene.js';
import { InputError, isInputError, messageOf } from '../../core/errors.js';
import { requireReplaceable } from '../../core/node/replace-file.js';
import { CSV_OPTIONS } from '../csv.js';
import { moments, type Playback } from './playback.js';

const FIRST_COLUMNS = ['step', 'seconds', 'player', 'team', 'agent'];

/** A position, what each player saw of it, and what they then did. The last has no actions. */
interface Step {
  readonly step: number;
  readonly seconds: number;
  readonly score: readonly number[];
  readonly events: readonly object[];
  readonly poses: Float32Array;
  readonly observations: Float32Array;
  actions?: Float32Array;
}

async function* stepsOf(playback: Playback): AsyncGenerator<Step> {
  const { arena, rules, setup } = playback;
  const { size } = layOut(rules.observation);
  const players = teamsOfPlayers(playback).length;
  const bodies = arena.scene(setup).bodies.length;
  let previous: Step | undefined;
  for await (const { simulation, recorder } of moments(playback)) {
    if (previous) yield { ...previous, actions: recorder.actions.slice() };
    const poses = new Float32Array(bodies * POSE_SIZE);
    const observations = new Float32Array(players * size);
    simulation.poses(poses);
    for (let player = 0; player < players; player++) simulation.observe(player, observations, player * size);
    const step = recorder.steps;
    const seconds = Number((step * rules.stepSeconds).toFixed(6));
    previous = { step, seconds, score: [...simulation.score], events: [...simulation.events], poses, observations };
  }
  yield previous!;
}

const teamsOfPlayers = ({ rules }: Playback): number[] =>
  rules.teams.flatMap((count, team) => Array<number>(count).fill(team));

/** A line for the match, and then one for each step. */
async function* jsonLines(playback: Playback): AsyncGenerator<string> {
  const { replay, arena, rules, setup } = playback;
  const bodies = arena.scene(setup).bodies.map(({ name }) => name);
  const [seen, done] = [layOut(rules.observation), layOut(rules.action)];
  yield `${JSON.stringify({ ...replay.result, options: setup.options, loadouts: setup.loadouts, bodies })}\n`;
  for await (const { poses, observations, actions, ...rest } of stepsOf(playback)) {
    const line = {
      ...rest,
      poses: bodies.map((_, body) => [...poses.subarray(body * POSE_SIZE, (body + 1) * POSE_SIZE)]),
      observations: nameFields(seen, observations),
      actions: actions && nameFields(done, actions),
    };
    yield `${JSON.stringify(line)}\n`;
  }
}

function columnsOf(prefix: string, fields: readonly Field[]): string[] {
  return fields.flatMap(({ name, shape = [], labels }) =>
    shape.reduce<string[]>(
      (names, length, axis) =>
        names.flatMap((stem) =>
          Array.from({ length }, (_, index) => `${stem}.${(axis === shape.length - 1 && labels?.[index]) || index}`),
        ),
      [prefix + name],
    ),
  );
}

/** A row for each player at each step. */
async function* csvRows(playback: Playback): AsyncGenerator<unknown[]> {
  const { replay, rules } = playback;
  const [seen, done] = [columnsOf('', rules.observation), columnsOf('action.', rules.action)];
  const teams = teamsOfPlayers(playback);
  yield [...FIRST_COLUMNS, ...seen, ...done];
  for await (const { step, seconds, observations, actions } of stepsOf(playback)) {
    for (const [player, team] of teams.entries()) {
      const row = (flat: Float32Array, size: number): Float32Array => flat.subarray(player * size, (player + 1) * size);
      const acted = actions ? row(actions, done.length) : done.map(() => null);
      yield [step, seconds, player, team, replay.result.teams[team].agent, ...row(observations, seen.length), ...acted];
    }
  }
}

/** Writes JSON lines or CSV, by the file's ending. The file appears only once it is complete. */
export async function exportReplay(playback: Playback, file: string): Promise<void> {
  const format = extname(file).toLowerCase();
  if (!['.csv', '.jsonl', '.ndjson'].includes(format)) throw new InputError(`${file} must end in .jsonl or .csv.`);
  const partial = `${file}.${process.pid}.partial`;
  try {
    requireReplaceable(file, 'an export', format === '.csv' ? FIRST_COLUMNS.join() : '{"arena":');
    const output = createWriteStream(partial);
    if (format === '.csv') await pipeline(csvRows(playback), stringify(CSV_OPTIONS), output);
    else await pipeline(jsonLines(playback), output);
    await rename(partial, file);
  } catch (error) {
    await rm(partial, { force: true });
    throw isInputError(error) ? error : new InputError(`Cannot write ${file}: ${messageOf(error)}`);
  }
}
