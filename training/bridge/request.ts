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
const ARGUMENTS = {
  options: settings
    .transform((given) => (given.scenario ? { ...given, scenario: inline(given.scenario) } : given))
    .optional(),
  rewards: weights(z.number()).optional(),
  starts: weights(z.number().min(0)).optional(),
  level: z.string().optional(),
  loadout: z.string().optional(),
  camera: settings.optional(),
  opponents: z.preprocess((given) => [given].flat(), z.array(z.string()).min(1)).default(['idle']),
  teammate: z.string().optional(),
  actions: z
    .union([z.enum(['all', 'task']), z.array(z.string()).min(1)], 'give "all", "task" or a list of fields')
    .default('all'),
  flat: z.boolean().optional(),
  step_info: z.boolean().default(false),
  render_mode: z.literal('rgb_array', 'the only mode is "rgb_array"').optional(),
  render_camera: settings.optional(),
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
