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
  // A title such as 2027 is a number to YAML.
  title: z.preprocess((value) => (typeof value === 'number' ? String(value) : value), z.string().max(200)),
  preset: z.string(),
  arena: z.string(),
  agents: names,
  against: names,
  format: z.string(),
  games: z.int().min(1),
  rounds: z.int().min(1),
  seed: z.int().min(0).max(MAX_SEED),
  options,
  openings: z.array(options),
  fullMarks: z.number().positive(),
};

const schema = mapping({
  ...tournamentKeys,
  timeControl: mapping(timeControlSchema.shape).partial(),
  out: z.string(),
  sandbox: z.boolean(),
}).partial();

export type TournamentSettings = z.output<typeof schema>;

export const readTournamentFile = (file: string): TournamentSettings => parseYaml(readYamlFile(file), schema);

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
