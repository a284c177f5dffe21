// A task's episode differs from a match in its start, and often in its arena, so its replay names the task.
import { isAbsolute, relative, resolve } from 'node:path';
import type { Layer } from '../../agents/agent.js';
import { partsOf } from '../../agents/mixed.js';
import { readPolicyFile } from '../../agents/onnx/policy-file.js';
import type { AgentSpec } from '../../agents/resolve.js';
import type { Arena } from '../../core/arena.js';
import { InputError } from '../../core/errors.js';
import { Random } from '../../core/math/index.js';
import { packageFile } from '../../core/node/package-file.js';
import { withSlashes } from '../../core/node/platform.js';
import { parseOptions } from '../../core/options.js';
import { mapValues } from '../../core/records.js';
import { scenarioIn } from '../../core/scenario/scenario.js';
import { learnedIds } from '../../server/match/learned-names.js';
import { verifyReplay as verifyWith, type Verification } from '../../server/match/playback.js';
import type { Replay } from '../../server/match/replay.js';
import { arenaOf, loadTask, named, shippedTasks, wholeMatchNames, type OpenTask } from '../tasks/open-task.js';
import { startFrom } from '../tasks/scenarios.js';
import type { TaskSetup } from '../tasks/task.js';
import { beginWith, drawTeam } from './episode.js';

const SHIPPED = 'touchline:';

/** A replay is for sharing, so it holds a path from the package or from the working folder, and never a whole one. */
function portable(path: string): string {
  const inPackage = relative(packageFile('builds'), path);
  return withSlashes(inPackage.startsWith('..') || isAbsolute(inPackage) ? relative('.', path) : SHIPPED + inPackage);
}

const located = (path: string): string =>
  path.startsWith(SHIPPED) ? resolve(packageFile('builds'), path.slice(SHIPPED.length)) : resolve(path);

/** What a replay must say of an episode. One that is just a match of its arena needs nothing. */
export function episodeOf(
  { name, task, arena, starts }: OpenTask,
  { sides = [] }: TaskSetup,
  agents: readonly AgentSpec[],
): Replay['episode'] {
  if (typeof task.arena === 'string' && !arena.level && starts.length === 0) return undefined;
  // It says where each layer is, since the networks themselves are their owner's to share.
  const holderOf = (name: string, team: number): string =>
    partsOf(agents[team])
      .flatMap((bot) => (bot.kind === 'onnx' ? bot.path : []))
      .find((path) => readPolicyFile(path).layers[name])!;
  const placeOf = (layer: Layer, name: string, team: number): { path: string; isHeld: boolean } =>
    typeof layer === 'string'
      ? { path: portable(layer), isHeld: false }
      : { path: portable(holderOf(name, team)), isHeld: true };
  return {
    task: isAbsolute(name) ? withSlashes(relative('.', name)) : name,
    starts: starts.map(({ name, weight, scenario }) => (scenario ? { weight, scenario } : { weight, name })),
    sides: sides.map(({ isOpponent, layers = {} }, team) => ({
      isOpponent,
      layers: mapValues(layers, (layer, name) => placeOf(layer, name, team)),
    })),
  };
}

/** An arena whose games begin as the episode did. A replay never names code to run, so a user's task needs its `source`. */
export async function episodeArena({ episode, options }: Replay, source?: string): Promise<Arena> {
  const { task: name, ...recorded } = episode!;
  if (source === undefined && ![...shippedTasks(), ...wholeMatchNames(), ...learnedIds].includes(name))
    throw new InputError(`The replay is of the task ${name}, which Touchline does not ship. Name it with --arena.`);
  const task = await loadTask(source ?? name);
  const arena = await arenaOf(task);
  const starts = recorded.starts.map(({ weight, name = '', scenario: content }) => {
    if (!content) return { weight, arrange: named('start', task.starts, name) };
    const checked = parseOptions(arena.options, { ...options, scenario: { hash: '', content } }, arena.id);
    return { weight, arrange: startFrom(arena, scenarioIn(checked)!) };
  });
  const sides = recorded.sides.map(({ isOpponent, layers }) => ({
    isOpponent,
    layers: mapValues(layers, ({ path, isHeld }, layer) =>
      isHeld ? readPolicyFile(located(path)).layers[layer] : located(path),
    ),
  }));
  return {
    ...arena,
    create(setup) {
      const game = arena.create({ ...setup, sides } as TaskSetup);
      const random = new Random(setup.seed);
      beginWith(starts, game, random, drawTeam(arena.rules(setup.options).teams, setup.options, random));
      return game;
    },
  };
}

/** Simulates a replay of a match or of an episode again, and compares hashes, score and stats with those that it claims. */
export const verifyReplay = (replay: Replay, arenaSource?: string): Promise<Verification> =>
  verifyWith(replay, arenaSource, episodeArena);
