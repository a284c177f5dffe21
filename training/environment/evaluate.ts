import { deriveSeed } from '../../core/math/index.js';
import { notesOn, openTask, type TaskRequest } from '../tasks/open-task.js';
import { SELF, VectorEnvironment, type EnvironmentRequest, type FinishedEpisode } from './vector-environment.js';

export const DEFAULT_EPISODES = 100;

/** What `evaluate` takes: a task, the agent to measure, and how many episodes to play. */
export interface EvaluationRequest extends TaskRequest {
  readonly agent: string;
  /** An AGENT, or `self`. By default, `idle`. */
  readonly against?: string;
  readonly episodes?: number;
  readonly seed?: number;
}

/** What `evaluate` measured. */
export interface Evaluation {
  readonly episodes: number;
  /** Means over the episodes. */
  readonly metrics: Record<string, number>;
  /** What the task says of its options, such as which files it left out. */
  readonly notes: readonly string[];
}

/** Plays episodes of a task with any agent, one after another. */
export async function evaluate(request: EvaluationRequest, onEpisode?: () => void): Promise<Evaluation> {
  const { agent, against, episodes = DEFAULT_EPISODES, ...rest } = request;
  const opponents = against === undefined ? undefined : [against];
  const notes = notesOn(await openTask(rest));
  const played: FinishedEpisode['metrics'][] = [];
  for await (const { metrics } of playedBy(agent, { ...rest, opponents }, () => played.length >= episodes)) {
    played.push(metrics);
    onEpisode?.();
  }
  return { episodes, metrics: meansOf(played), notes };
}

/** The episodes that an agent plays in the caller's place, as they end. */
export async function* playedBy(
  agent: string,
  request: EnvironmentRequest,
  isEnough: () => boolean,
): AsyncGenerator<FinishedEpisode> {
  const environment = await VectorEnvironment.open({ ...request, teacher: agent, teacherPlays: true });
  try {
    while (!isEnough()) {
      await environment.step(await environment.advise());
      yield* environment.finished;
    }
  } finally {
    await environment.close();
  }
}

/** What `recordEpisode` takes to play one of an evaluation's episodes again. They count from 0. */
export const episodeIn = (
  { against = 'idle', seed = 0, ...rest }: EvaluationRequest,
  index: number,
): EvaluationRequest => ({
  ...rest,
  against: against === SELF ? undefined : against,
  seed: deriveSeed(seed, 0, index),
});

/** The mean of each number, over the records that have it. NaN counts as not having it. */
export function meansOf(records: readonly Readonly<Record<string, number>>[]): Record<string, number> {
  const sums = new Map<string, { sum: number; count: number }>();
  for (const record of records) {
    for (const name in record) {
      if (Number.isNaN(record[name])) continue;
      const { sum = 0, count = 0 } = sums.get(name) ?? {};
      sums.set(name, { sum: sum + record[name], count: count + 1 });
    }
  }
  return Object.fromEntries([...sums].map(([name, { sum, count }]) => [name, sum / count]));
}
