import { z } from 'zod';
import { InputError, unknownName } from '../../core/errors.js';
import { studentsIn } from '../environment/environment.js';
import { MAX_ENVIRONMENTS, SELF } from '../environment/vector-environment.js';
import type { OpenTask, TaskRequest } from '../tasks/open-task.js';

/** It changes with any frame or key, here and in python/touchline/environments/bridge.py. */
const PROTOCOL = 4;

const weights = (weight: z.ZodNumber): z.ZodRecord<z.ZodString, z.ZodNumber> => z.record(z.string(), weight);
const settings = z.record(z.string(), z.unknown());

/** A scenario may be a dict wherever it may be a name. */
const inline = (given: unknown): unknown =>
  typeof given === 'object' && given !== null && !Array.isArray(given) ? JSON.stringify(given) : given;

/** The keyword arguments of every Python class, under the same names, so that messages name what the user wrote. */
export const ARGUMENTS = {
  /** The arena's options, as for `--set`. By default, the task's. */
  options: settings
    .transform((given) => (given.scenario ? { ...given, scenario: inline(given.scenario) } : given))
    .optional(),
  /** The weight of each reward term. By default, the task's. A weight of 0 only measures a term, for `step_info`. */
  rewards: weights(z.number()).optional(),
  /** How often each start state is drawn. By default, the task's. */
  starts: weights(z.number().min(0)).optional(),
  /** A control level to act at, such as football's `drill`. Opponents must play at it too. */
  level: z.string().optional(),
  /** What your players play as. By default, the arena's first. */
  loadout: z.string().optional(),
  /** The settings of a camera for your players, as in `{"width": 64, "view": "chase"}`. */
  camera: settings.optional(),
  /**
   * A bot, or a list that is dealt to the games in turn. With `self`, you control every side. By default it is `idle`,
   * and in the parallel classes `self`.
   */
  opponents: z.preprocess((given) => [given].flat(), z.array(z.string()).min(1)).default(['idle']),
  /** A bot for the places that your players do not fill. Without one, they stand still. */
  teammate: z.string().optional(),
  /**
   * The action fields that you give, while the others are 0: a list, `"all"`, or `"task"` for those that the task marks
   * for learning. By default it is `"all"`, and in `sb3.VecEnv` and a task's Gymnasium id `"task"`.
   */
  actions: z
    .union([z.enum(['all', 'task']), z.array(z.string()).min(1)], 'give "all", "task" or a list of fields')
    .default('all'),
  /** Whether an action with a named choice is one `Box`, and not a `Dict`. It is true unless you give `level`. */
  flat: z.boolean().optional(),
  /** Whether each `info` has the step's `events` and unweighted `reward_terms`. It is false by default. */
  step_info: z.boolean().default(false),
  /** `"rgb_array"`, for `render()` and `RecordVideo`. */
  render_mode: z.literal('rgb_array', 'the only mode is "rgb_array"').optional(),
  /** The settings of the camera that renders. By default it is 480 x 320, from above your first player. */
  render_camera: settings.optional(),
  /** Node processes to spread a vector's games over. More than the default, 1, pays only when steps are slow. */
  workers: z.int().min(1).default(1),
};

const requestSchema = z.object({
  protocol: z.literal(PROTOCOL, "the Python package is from another version of Touchline; install this one's"),
  task: z.preprocess(inline, z.string()),
  ...ARGUMENTS,
  /** Players under the caller's control, over all workers. Without it, all those of `num_games`. */
  num_envs: z.int().min(1).optional(),
  num_games: z.int().min(1).max(MAX_ENVIRONMENTS).default(1),
  /** Whether a game that ends starts again within that step. */
  restarts: z.boolean(),
  worker: z.int().min(0),
  counter: z.int().optional(),
});

export type BridgeRequest = z.output<typeof requestSchema>;

export function parseRequest(json: string): BridgeRequest {
  const { arguments: given = {}, ...rest } = JSON.parse(json);
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(ARGUMENTS, name));
  if (unknown !== undefined) throw unknownName('argument', unknown, Object.keys(ARGUMENTS));
  const entries = Object.entries({ ...given, ...rest }).filter(([, value]) => value !== null);
  const parsed = requestSchema.safeParse(Object.fromEntries(entries));
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new InputError(`Bad ${path.join('.')}: ${message}.`);
}

export const taskRequestOf = ({ task, options, rewards, starts, level, loadout }: BridgeRequest): TaskRequest => ({
  task,
  options,
  rewards,
  starts,
  level,
  loadout,
});

/** One worker's games, by their opponents, and how many of their players the caller controls. */
export interface Share {
  readonly opponents: readonly string[];
  readonly players: number;
}

/** Seats the caller's players game after game, and gives each worker a run of those games. The last may not be full. */
export function shareOf(request: BridgeRequest, open: OpenTask): Share {
  const { opponents, num_envs: wanted = 0, num_games: games, workers, worker } = request;
  const dealt: string[] = [];
  const firstRows = [0];
  while (dealt.length < games || firstRows.at(-1)! < wanted) {
    if (dealt.length === MAX_ENVIRONMENTS) {
      throw new InputError(`num_envs is at most ${firstRows.at(-1)} (${MAX_ENVIRONMENTS} games), not ${wanted}.`);
    }
    dealt.push(opponents[dealt.length % opponents.length]);
    firstRows.push(firstRows.at(-1)! + studentsIn(open.seats, dealt.at(-1) === SELF));
  }
  if (workers > dealt.length) {
    throw new InputError(`workers is at most the number of games, which is ${dealt.length}, not ${workers}.`);
  }
  const [first, end] = [worker, worker + 1].map((index) => Math.floor((index * dealt.length) / workers));
  return {
    opponents: dealt.slice(first, end),
    players: Math.min(firstRows[end], wanted || Infinity) - firstRows[first],
  };
}

/** The action fields that the caller gives. */
export function fieldsOf({ actions }: BridgeRequest, { task, seats }: OpenTask): readonly string[] {
  const all = seats[0].action.fields.map(({ name }) => name);
  if (actions === 'all') return all;
  if (actions === 'task') return task.defaults.actions ?? all;
  const repeated = actions.find((name, index) => actions.indexOf(name) < index);
  if (repeated !== undefined) throw new InputError(`The action "${repeated}" is listed twice.`);
  return actions;
}
