import { levelsOf } from '../../agents/games/registry.js';
import type { Arena, Simulation } from '../../core/arena.js';
import { InputError, unknownName } from '../../core/errors.js';
import { mapValues } from '../../core/records.js';
import type { AtLevel } from './at-level.js';
import type { Reward, Task } from './task.js';

const inPlay =
  <Rest extends unknown[], Result>(read: (game: Simulation, ...rest: Rest) => Result) =>
  (game: Simulation, ...rest: Rest): Result =>
    read((game as AtLevel).play, ...rest);

const rewardInPlay = (reward: Reward<Simulation>): Reward<Simulation> =>
  'changeIn' in reward
    ? { changeIn: inPlay(reward.changeIn), when: reward.when && inPlay(reward.when) }
    : inPlay(reward);

/** The same starts, rewards and endings, for players who act at one of the game's control levels. `arena` is the task's. */
export function taskAtLevel(task: Task, arena: Arena, level: string): Task {
  if (arena.level === level) return task;
  if (arena.level) throw new InputError(`This task is played at the level "${arena.level}", and not at "${level}".`);
  const levels = levelsOf(arena.id);
  if (!Object.hasOwn(levels, level)) throw unknownName(`level of ${arena.id}`, level, Object.keys(levels));
  const { load, period = 1 } = levels[level];
  if (!load && period === 1) return task;
  if (period > 1 && !Object.values(task.rewards).every((reward) => 'changeIn' in reward)) {
    throw new InputError(
      `A step at the level "${level}" is ${period} of this task's, whose rewards would see only the last. Give the task that level in its own module.`,
    );
  }
  return {
    about: task.about,
    arena: task.arena,
    level,
    defaults: { ...task.defaults, actions: undefined },
    starts: task.starts && mapValues(task.starts, inPlay),
    rewards: mapValues(task.rewards, rewardInPlay),
    terminated: inPlay(task.terminated),
    metrics: inPlay(task.metrics),
    watch: task.watch && inPlay(task.watch),
  };
}
