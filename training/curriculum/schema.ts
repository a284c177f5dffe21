import { z } from 'zod';
import { PERTURBABLE } from '../algorithms/fitter.js';
import { ALGORITHMS } from '../algorithms/registry.js';
import { MAX_ENVIRONMENTS } from '../environment/vector-environment.js';
import { policySettings } from '../policy/settings.js';
import { count, countOrNone, oneOrMore, section } from '../settings.js';
import type { FromKey } from './from-keys.js';

const MAX_STAGES = 100;
const MAX_POPULATION = 16;

/** As an opponent: past selves of the learner. */
export const LEAGUE = 'league';
/** As `from`: random weights. */
export const SCRATCH = 'scratch';
/** Before the name of an earlier stage, it makes an AGENT of that stage's build. */
export const STAGE_PREFIX = 'stage:';

/** It names a folder, and the first part of a `--set` key. */
const name = z
  .string('Expected a name; put a number in quotes')
  .regex(/^[a-z\d][\w-]{0,63}$/i, 'Expected a name of letters, digits, "-" and "_"');

const threshold = z.number('Expected a number. A share runs from 0 to 1');

const WEIGHTS = 'Expected names with weights, as in { goal: 1, touch: 0.1 }';

const games = z
  .int()
  .min(2)
  .max(10_000)
  .multipleOf(2, 'Games are played as side-swapped pairs, so give an even number');

/** Names with how often each is drawn. A list weighs them alike. */
const mix = z.preprocess(
  (value: string | string[] | Record<string, number>) =>
    typeof value === 'string' || Array.isArray(value)
      ? Object.fromEntries([value].flat().map((key) => [key, 1]))
      : value,
  z
    .record(z.string(), z.number().min(0), 'Expected a name, a list of names, or names with weights')
    .refine((weights) => Object.values(weights).some((weight) => weight > 0), 'Give at least one a weight above 0'),
);

/** Its settings are checked once the algorithm is loaded, since a module or a task may bring it. */
const algorithm = z.looseObject({
  name: z.string('Expected the name of an algorithm, or the path of a module').default(''),
});

const gate = section({
  metric: z.string().optional(),
  atLeast: threshold.optional(),
  atMost: threshold.optional(),
  episodes: z.int().min(1).max(100_000).default(50),
  winRate: threshold.min(0).max(1, 'A share runs from 0 to 1').optional(),
  rating: z.number().optional(),
  against: oneOrMore.default('idle'),
  games: games.default(20),
})
  .refine(
    ({ metric, winRate, rating }) => [metric, winRate, rating].filter((kind) => kind !== undefined).length === 1,
    'A gate has exactly one of metric, winRate and rating',
  )
  .refine(
    ({ metric, atLeast, atMost }) => (metric === undefined) === ((atLeast ?? atMost) === undefined),
    'A metric needs atLeast or atMost, and they need a metric',
  );

const league = section({
  size: z.int().min(2).max(200).default(16),
  rivals: z.int().min(1).max(16).default(3),
  games: games.default(4),
});

const population = section({
  size: z.int().min(2).max(MAX_POPULATION),
  perturb: z.array(z.string()).default([...PERTURBABLE]),
  by: z.number().min(1).max(10).default(1.5),
});

/** Another task with the same layouts, which a stage's policy learns at the same time. It plays every player there. */
const alongside = section({
  task: z.string(),
  options: z.record(z.string(), z.unknown()).default({}),
  rewards: z.record(z.string(), z.number(WEIGHTS), WEIGHTS).optional(),
  starts: mix.optional(),
  environments: z.int().min(1).max(MAX_ENVIRONMENTS),
});

export const stageSchema = section({
  name: name.refine((given) => given !== SCRATCH, `"${SCRATCH}" is reserved`),
  task: z.string(),
  alongside: z.record(name, alongside).optional(),
  inside: z.string().optional(),
  options: z.record(z.string(), z.unknown()).default({}),
  rewards: z.record(z.string(), z.number(WEIGHTS), WEIGHTS).optional(),
  starts: mix.optional(),
  opponents: mix.default({ idle: 1 }),
  league: league.prefault({}),
  population: population.optional(),
  loadout: z.string().optional(),
  policy: policySettings.optional(),
  from: z.string().optional(),
  copy: z.record(z.string(), z.string()).default({}),
  freeze: oneOrMore.optional(),
  algorithm,
  environments: z.int().min(1).max(MAX_ENVIRONMENTS).default(64),
  steps: count,
  minSteps: countOrNone,
  gate: gate.optional(),
  reportEvery: z.int().min(1).default(5),
  checkpointEvery: z.int().min(1).default(50),
});

/** The section of a stage that has this key, for one that was written a level too high. */
export function sectionWith(key: string): string | undefined {
  const algorithm = Object.values(ALGORITHMS).map(({ settings }) => settings);
  const sections = { policy: [policySettings], gate: [gate], algorithm };
  return Object.entries(sections).find(([, schemas]) => schemas.some(({ shape }) => Object.hasOwn(shape, key)))?.[0];
}

/** In place of a stage. `set` is as `--set`. */
export const inclusionSchema = section({ include: z.string(), set: z.record(z.string(), z.unknown()).optional() });

export const curriculumSchema = section({
  format: z.literal(1, 'This version of Touchline reads format 1').default(1),
  name,
  about: z.string().optional(),
  defaults: z.record(z.string(), z.unknown()).optional(),
  stages: z.array(stageSchema, 'Expected a list, in which each stage begins with "- name:"').min(1).max(MAX_STAGES),
});

export type Stage = z.output<typeof stageSchema>;
export type Gate = z.output<typeof gate>;
export type PopulationSettings = z.output<typeof population>;
export type LeagueSettings = z.output<typeof league>;

type StageInput = z.input<typeof stageSchema>;
type StageKeys = Partial<Omit<StageInput, 'algorithm'>> & {
  readonly algorithm?: string | { readonly name?: string; readonly [setting: string]: unknown };
} & Partial<Record<FromKey, string>>;

/** A curriculum as a script writes it. It has the same keys as one in YAML. */
export interface Curriculum {
  readonly name: string;
  readonly about?: string;
  readonly defaults?: StageKeys;
  readonly stages: readonly ((StageKeys & Pick<StageInput, 'name'>) | z.input<typeof inclusionSchema>)[];
}
