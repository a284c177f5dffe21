import { existsSync, readdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { gameOf, shippedGames } from '../../agents/games/registry.js';
import { contentHash } from '../../agents/onnx/fit.js';
import type { Arena, Options } from '../../core/arena.js';
import { unknownName } from '../../core/errors.js';
import { packageFile } from '../../core/node/package-file.js';
import { withSlashes } from '../../core/node/platform.js';
import { parseYaml, readYamlFile, refusalAt, yamlOf, type YamlFile } from '../../core/node/yaml-file.js';
import { mapping } from '../../core/options.js';
import { scenarioSchema } from '../../core/scenario/schema.js';
import { isArenaModule, loadArena } from './load-arena.js';

export const isScenarioPath = (name: string): boolean => /\.(ya?ml|json)$/i.test(name);

/** The file of each, by its name: `arenas/GAME/scenarios/REST.yaml` is `GAME/REST`. */
export function shippedScenarios(): Map<string, string> {
  const found = [...shippedGames.keys()].flatMap((game) => {
    const folder = packageFile(`arenas/${game}/scenarios`);
    const files = existsSync(folder)
      ? readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(isScenarioPath)
      : [];
    return files.map((file) => [`${game}/${withSlashes(file).replace(/\.yaml$/, '')}`, resolve(folder, file)] as const);
  });
  return new Map(found.sort(([one], [other]) => one.localeCompare(other, 'en')));
}

/** A program may give a scenario's JSON in place of a name. */
const isInline = (name: string): boolean => name.startsWith('{') && name.endsWith('}');

/** What messages call it. */
export const nameOf = (name: string): string => (isInline(name) ? 'scenario' : name);

export const isScenario = (name: string): boolean =>
  isInline(name) || isScenarioPath(name) || (name.includes('/') && shippedScenarios().has(name));

/** The keys that every game's scenarios have. The others are the game's own. */
export const scenarioHeader = {
  /** A game that has scenarios, or the path of your own game's module. */
  game: z.string('Name the game, as in "game: hockey"'),
  /** One line for readers. */
  about: z.string().optional(),
  /** The episode's length. By default, the game's. */
  seconds: z.number().optional(),
  /** Other options of the arena. `--set` overrides them. */
  options: z.record(z.string(), z.unknown()).default({}),
};

export interface ScenarioFile extends YamlFile {
  readonly folder: string;
  /** An ARENA. */
  readonly game: string;
  readonly about?: string;
  /** Those that the file sets by name. */
  readonly options: Options;
}

function sourceOf(name: string, folder: string): { file: YamlFile; home: string } {
  if (isInline(name)) return { file: { ...yamlOf(name, nameOf(name)), find: () => ({ depth: 0 }) }, home: folder };
  const path = isScenarioPath(name) ? resolve(folder, name) : shippedScenarios().get(name);
  if (path === undefined) throw unknownName('scenario', name, [...shippedScenarios().keys()]);
  return { file: readYamlFile(path, name), home: dirname(path) };
}

/** Takes a shipped name, or a path from `folder`. */
export function openScenario(name: string, folder = '.'): ScenarioFile {
  const { file, home } = sourceOf(name, folder);
  const { game, about, options } = parseYaml(
    file,
    z.object(scenarioHeader, 'A scenario is a mapping of keys to values'),
  );
  return { ...file, folder: home, game: isArenaModule(game) ? resolve(home, game) : game, about, options };
}

export async function arenaOfScenario(file: ScenarioFile): Promise<Arena> {
  const arena = await loadArena(file.game).catch((error: Error) => {
    throw refusalAt(file, ['game'], error.message);
  });
  if (!arena.staging) throw refusalAt(file, ['game'], `${arena.id} has no scenarios`);
  return arena;
}

/**
 * The options with which `arena` plays a scenario: its content, its clock and its number of players. They go over
 * the `defaults` and under those that are `given`. `own` are the file's own options, with their assets read.
 */
export async function scenarioOptions(
  file: ScenarioFile,
  arena: Arena,
  { own, defaults, given }: Record<'own' | 'defaults' | 'given', Options>,
): Promise<Options> {
  const { id } = await arenaOfScenario(file);
  if (gameOf(id) !== gameOf(arena.id)) throw refusalAt(file, ['game'], `It is for ${id}, not for ${arena.id}`);
  const { shape } = arena.options;
  const body = scenarioSchema(arena.staging!);
  const { seconds, ...written } = parseYaml(file, mapping({ ...scenarioHeader, ...body.shape }));
  const content = z.object(body.shape).parse(written) as z.output<typeof body>;

  const [players, opponents] = [content.players.length, content.opponents.length];
  const { sidesOption } = arena;
  const isUneven = players !== opponents && shape.players?.safeParse([players, opponents]).success;
  const implied = {
    ...(shape.players && { players: isUneven ? [players, opponents] : players }),
    ...(sidesOption && { [sidesOption]: opponents > 0 ? 2 : 1 }),
    ...(seconds !== undefined && { seconds }),
    ...own,
  };
  const placeOf = (name: string): string[] => (name in own ? ['options', name] : [name]);
  const unknown = Object.keys(implied).find((name) => !Object.hasOwn(shape, name) || name === 'scenario');
  if (unknown !== undefined) {
    const valid = Object.keys(shape).filter((name) => name !== 'scenario');
    throw refusalAt(file, placeOf(unknown), unknownName(`${arena.id} option`, unknown, valid).message);
  }

  const scenario = { hash: contentHash(JSON.stringify([content, Object.entries(implied).sort()])), content };
  const options = { ...defaults, ...implied, ...given, scenario };
  // A mistake in one of the given options is not the file's, and is reported with the others.
  for (const { path, message } of arena.options.safeParse(options).error?.issues ?? []) {
    const name = String(path[0]);
    if (name === 'scenario') throw refusalAt(file, path.slice(2), message);
    if (name in implied && !(name in given)) throw refusalAt(file, placeOf(name), message);
  }
  return options;
}
