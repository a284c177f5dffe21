import { Vec3 } from '../../../core/math/index.js';
import type { Terrain } from '../rules/simulation.js';
import type { Reward } from '../../../training/tasks/task.js';

const ahead = new Vec3();

/** Metres in the given direction. */
export const progress: Reward<Terrain> = { changeIn: ({ runners }, player) => runners[player].stats.metres };

/** 1 for a fall. */
export const fall: Reward<Terrain> = { changeIn: ({ runners }, player) => runners[player].stats.falls };

/** The cosine between the way it faces and the given direction. */
export const facing: Reward<Terrain> = ({ runners }, player) =>
  ahead.set(0, 0, 1).rotate(runners[player].spider.rotation).dot(runners[player].direction);

/** The square of its torso's spin, in rad/s. */
export const wobble: Reward<Terrain> = ({ runners }, player) => {
  const { spin } = runners[player].spider;
  return spin.dot(spin);
};
