// A tournament as a YAML file. A preset is such a file that ships with Touchline, and lacks the entrants.
import { readdirSync } from 'node:fs';
import { parse } from 'node:path';
import { z } from 'zod';
import { MAX_SEED } from '../../core/math/index.js';
import { InputError, unknownName } from '../../core/errors.js';
import { packageFile } from '../../core/node/package-file.js';
import { parseYaml, readYamlFile } from '../../core/node/yaml-file.js';
import { mapping } from '../../core/options.js';
import { timeControlSchema } from '../match/time-control.js';
import type { TournamentRequest } from './plan.js';

const options = z.record(z.string(), z.unknown());
const names = z.preprocess((value) => [value].flat(), z.array(z.string()));

/** What a tournament's file and the server's API have in common. */
export const tournamentKeys = {
  /** What the spectator and the report call it. A number such as 2027 counts as text. */
  title: z.preprocess((value) => (typeof value === 'number' ? String(value) : value), z.string().max(200)),
  /** Shipped settings to start from, such as `course`. The other keys override them. */
  preset: z.string(),
  /** A game's name, a versioned id, or the path of a module. */
  arena: z.string(),
  /** The entrants: bots, or globs such as `students/*`. */
  agents: names,
  /** A gauntlet's opponents. Without them, the first entrant meets the rest. */
  against: names,
  /** Who meets whom. By default, `round-robin`. */
  format: z.string(),
  /** Games for each pairing, in side-swapped pairs. By default, 10. */
  games: z.int().min(1),
  /** The rounds of a Swiss. By default, log2 of the number of entrants, and at most half of it. */
  rounds: z.int().min(1),
  /** The seed that every match's derives from. */
  seed: z.int().min(0).max(MAX_SEED),
  /** Options of the arena. */
  options,
  /** A list of further options, which the pairs of games in a pairing take in turn. */
  openings: z.array(options),
  /** The goals a game against each opponent that earn a gauntlet's challenger the grade 100. */
  fullMarks: z.number().positive(),
};

export const tournamentSchema = mapping({
  ...tournamentKeys,
  /** How long a bot may think, in seconds of CPU time where that can be measured. */
  timeControl: mapping(timeControlSchema.shape).partial(),
  /** The folder for results and replays. Give it again to resume. */
  out: z.string(),
  /** Runs every bot with no network, no files but its own, and limits. */
  sandbox: z.boolean(),
}).partial();

export type TournamentSettings = z.output<typeof tournamentSchema>;

export const readTournamentFile = (file: string): TournamentSettings => parseYaml(readYamlFile(file), tournamentSchema);

const presetNames = (): string[] => readdirSync(packageFile('presets')).map((file) => parse(file).name);

/** The arena that each preset is for, by the preset's name. */
export const presetArenas = (): [preset: string, arena?: string][] =>
  presetNames().map((name) => [name, readPreset(name).arena]);

function readPreset(name: string): TournamentSettings {
  const presets = presetNames();
  if (!presets.includes(name)) throw unknownName('preset', name, presets);
  return readTournamentFile(packageFile(`presets/${name}.yaml`));
}

/** Each layer overrides those before it, and all of them override the preset that they name. */
export function combine(...layers: readonly TournamentSettings[]): TournamentSettings & TournamentRequest {
  const preset = layers.findLast((layer) => layer.preset)?.preset;
  const {
    arena,
    agents = [],
    ...rest
  } = [preset ? readPreset(preset) : {}, ...layers].reduce((below, layer) => ({
    ...below,
    ...Object.fromEntries(Object.entries(layer).filter(([, value]) => value !== undefined)),
    options: { ...below.options, ...layer.options },
    timeControl: { ...below.timeControl, ...layer.timeControl },
  }));
  if (arena === undefined) throw new InputError('A tournament needs an "arena".');
  return { ...rest, arena, agents };
}
