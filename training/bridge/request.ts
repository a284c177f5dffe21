import { z } from 'zod';
import { InputError } from '../../core/errors.js';
import { studentsIn } from '../environment/environment.js';
import { MAX_ENVIRONMENTS, SELF } from '../environment/vector-environment.js';
import type { OpenTask } from '../tasks/open-task.js';

/** It changes with any frame or key, here and in python/touchline/environments/bridge.py. */
const PROTOCOL = 3;

const weights = (weight: z.ZodNumber): z.ZodRecord<z.ZodString, z.ZodNumber> => z.record(z.string(), weight);

/** The keys are the arguments of the Python classes, so that messages name what the user wrote. */
const requestSchema = z.object({
  protocol: z.literal(PROTOCOL, "the Python package is from another version of Touchline; install this one's"),
  task: z.string(),
  options: z.record(z.string(), z.unknown()).optional(),
  rewards: weights(z.number()).optional(),
  starts: weights(z.number().min(0)).optional(),
  loadout: z.string().optional(),
  camera: z.record(z.string(), z.unknown()).optional(),
  opponents: z.array(z.string()).min(1),
  teammate: z.string().optional(),
  actions: z.union([z.enum(['all', 'task']), z.array(z.string()).min(1)], 'give "all", "task" or a list of fields'),
  /** Players under the caller's control, over all workers. Without it, all those of one game. */
  num_envs: z.int().min(1).optional(),
  workers: z.int().min(1),
  worker: z.int().min(0),
});

export type BridgeRequest = z.output<typeof requestSchema>;

export function parseRequest(json: string): BridgeRequest {
  const parsed = requestSchema.safeParse(JSON.parse(json));
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new InputError(`Bad ${path.join('.')}: ${message}.`);
}

/** One worker's games, by their opponents, and how many of their players the caller controls. */
export interface Share {
  readonly opponents: readonly string[];
  readonly players: number;
}

/** Seats the caller's players game after game, and gives each worker a run of those games. The last may not be full. */
export function shareOf({ opponents, num_envs: wanted = 0, workers, worker }: BridgeRequest, open: OpenTask): Share {
  const dealt: string[] = [];
  const firstRows = [0];
  do {
    if (dealt.length === MAX_ENVIRONMENTS) {
      throw new InputError(`num_envs is at most ${firstRows.at(-1)} (${MAX_ENVIRONMENTS} games), not ${wanted}.`);
    }
    dealt.push(opponents[dealt.length % opponents.length]);
    firstRows.push(firstRows.at(-1)! + studentsIn(open.seats, dealt.at(-1) === SELF));
  } while (firstRows.at(-1)! < wanted);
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
