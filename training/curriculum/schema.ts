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
  /** A metric of the stage's task. The gate passes when its mean is `atLeast` or `atMost` a threshold. */
  metric: z.string().optional(),
  /** The least mean of `metric` that passes. */
  atLeast: threshold.optional(),
  /** The greatest mean of `metric` that passes. */
  atMost: threshold.optional(),
  /** How many episodes `metric` is averaged over. */
  episodes: z.int().min(1).max(100_000).default(50),
  /** The share of `games` that the build must win. A draw is not a win. */
  winRate: threshold.min(0).max(1, 'A share runs from 0 to 1').optional(),
  /** How many Elo the build must rate above the opponent, over `games`. */
  rating: z.number().optional(),
  /** The opponent. Given a list, the gate must pass against each. */
  against: oneOrMore.default('idle'),
  /** How many whole matches to play, in side-swapped pairs. They take the stage's `options`, except `seconds`. */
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

const exploiters = section({
  /** How many rounds the learner trains for between one exploiter and the next. */
  every: z.int().min(1).default(4),
  /** How many rounds each exploiter trains for. They count towards the stage's `steps`. */
  rounds: z.int().min(1).default(1),
  /** What each starts as a copy of: the learner as it is, or as it was at the start of the stage. */
  from: z.enum(['learner', 'start']).default('learner'),
});

const league = section({
  /** How many members are kept. Beyond that, the one least likely to be drawn retires. */
  size: z.int().min(2).max(200).default(16),
  /** How many members a newcomer is rated against, and how many the learner plays in a round. */
  rivals: z.int().min(1).max(16).default(3),
  /** How many matches a newcomer plays against each rival. */
  games: games.default(4),
  /**
   * Which members are drawn most often and retire last: the best rated, or those from which the learner takes the fewest
   * points. By default `strongest`, or with exploiters `hardest`.
   */
  draw: z.enum(['strongest', 'hardest']).optional(),
  /** Adds members that first train only against the learner, as it then plays. `{}` gives the defaults. */
  exploiters: exploiters.optional(),
});

const population = section({
  /** How many members take turns, one round each. They share the stage's `steps`. */
  size: z.int().min(2).max(MAX_POPULATION),
  /** What each member has its own factor on: `learningRate`, `entropy` or the name of a reward. */
  perturb: z.array(z.string()).default([...PERTURBABLE]),
  /** The most that a factor is multiplied or divided by when a weak member becomes a copy of a strong one. */
  by: z.number().min(1).max(10).default(1.5),
});

/** Another task with the same layouts, which a stage's policy learns at the same time. It plays every player there. */
const alongside = section({
  /** A task with the same observations and actions as the stage's own. */
  task: z.string(),
  /** Options of its arena. */
  options: z.record(z.string(), z.unknown()).default({}),
  /** The weight of each reward term. By default, the task's. */
  rewards: z.record(z.string(), z.number(WEIGHTS), WEIGHTS).optional(),
  /** Its start states, as for a stage. */
  starts: mix.optional(),
  /** How many of its games run side by side. */
  environments: z.int().min(1).max(MAX_ENVIRONMENTS),
});

export const stageSchema = section({
  /** Letters, digits, `-` and `_`. It names the stage's folder, and begins its keys in `--set`. */
  name: name.refine((given) => given !== SCRATCH, `"${SCRATCH}" is reserved`),
  /** A shipped task, an arena for whole matches, a scenario, or the path of a module. */
  task: z.string(),
  /**
   * More tasks for the same policy, by name. Their metrics are under `alongside/NAME`. Gates and the league go by the
   * stage's own task.
   */
  alongside: z.record(name, alongside).optional(),
  /** A learned game to collect steps in, in place of the task's own: a shipped name, a path or `stage:NAME`. */
  inside: z.string().optional(),
  /**
   * Options of the task's arena. `seconds` is an episode's length. `stage:NAME` is the path of an earlier stage's
   * build.
   */
  options: z.record(z.string(), z.unknown()).default({}),
  /** The weight of each reward term, by its name or the path of a module. By default, the task's. */
  rewards: z.record(z.string(), z.number(WEIGHTS), WEIGHTS).optional(),
  /** A start state or a scenario, a list of them, or each with how often it is drawn. By default, the task's. */
  starts: mix.optional(),
  /**
   * One opponent, a list, or each with its share of the environments. Each is any bot or build, `self` to learn from
   * both sides, `league` for past selves, or `stage:NAME` for an earlier stage's build.
   */
  opponents: mix.default({ idle: 1 }),
  /** The pool of past selves and exploiters that the opponent `league` draws from. It lasts through the whole run. */
  league: league.prefault({}),
  /**
   * Population-based training. The stage's build is the best-rated member. It needs an algorithm with no replay buffer.
   */
  population: population.optional(),
  /** What the learner plays as, here and in its build. By default, the arena's first. */
  loadout: z.string().optional(),
  /** The network. By default, that of `from`. */
  policy: policySettings.optional(),
  /**
   * Whose weights to start from: an earlier stage, a build that `train` wrote, or `scratch`. By default, the stage
   * before. A drill may instead write `decoder`, to take a motor build's prior and decoder, and a scrimmage `encoders`,
   * to take a build of drills.
   */
  from: z.string().optional(),
  /** Parts that start as copies of others, as in `{ dribble: follow }`. */
  copy: z.record(z.string(), z.string()).default({}),
  /**
   * Parts to leave as they are: `policy`, `critic`, a block, or a layer such as `policy/0`. Freezing any of the policy
   * also freezes the observation normaliser.
   */
  freeze: oneOrMore.optional(),
  /** An algorithm's name or the path of a module, or that as `name` beside its settings. */
  algorithm,
  /** How many games run side by side, over all workers. */
  environments: z.int().min(1).max(MAX_ENVIRONMENTS).default(64),
  /** The budget, as in `500000`, `500k` or `2M`. A step is one action of one learning player. */
  steps: count,
  /** The gate promotes no sooner than this. */
  minSteps: countOrNone,
  /**
   * A test that is tried after each round, and ends the stage when it passes. It has one of `metric`, `winRate` and
   * `rating`. If the budget runs out first, the run fails. `none` takes a gate away, as in `--set gate=none`.
   */
  gate: gate.optional(),
  /** Iterations between points on the curves. */
  reportEvery: z.int().min(1).default(5),
  /**
   * Iterations in a round, after which come a build, the gate and a checkpoint. Each round starts new episodes, so keep
   * it several episodes long.
   */
  checkpointEvery: z.int().min(1).default(50),
});

/** The section of a stage that has this key, for one that was written a level too high. */
export function sectionWith(key: string): string | undefined {
  const algorithm = Object.values(ALGORITHMS).map(({ settings }) => settings);
  const sections = { policy: [policySettings], gate: [gate], algorithm };
  return Object.entries(sections).find(([, schemas]) => schemas.some(({ shape }) => Object.hasOwn(shape, key)))?.[0];
}

/** In place of a stage, this puts in all the stages of another curriculum. */
export const inclusionSchema = section({
  /** The name of a shipped curriculum. It keeps its own defaults and files. */
  include: z.string(),
  /** Changes to it, as `--set` takes them. Paths are relative to the including file. */
  set: z.record(z.string(), z.unknown()).optional(),
});

export const curriculumSchema = section({
  /** The version of the file's format. */
  format: z.literal(1, 'This version of Touchline reads format 1').default(1),
  /** What the run and its build are called. A file that leaves it out has its own name. */
  name,
  /** One line for readers. */
  about: z.string().optional(),
  /** Keys for every stage. A stage's own key replaces one here, except that settings of the same algorithm add up. */
  defaults: z.record(z.string(), z.unknown()).optional(),
  /** The stages in order. Each starts from the weights of the one before. */
  stages: z.array(stageSchema, 'Expected a list, in which each stage begins with "- name:"').min(1).max(MAX_STAGES),
});

export type Stage = z.output<typeof stageSchema>;
export type Gate = z.output<typeof gate>;
export type PopulationSettings = z.output<typeof population>;
export type ExploiterSettings = z.output<typeof exploiters>;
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
