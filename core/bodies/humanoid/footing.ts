import { POSE_SIZE } from '../../scene.js';
import type { Humanoid } from './humanoid.js';
import { STANDING_HEAD_HEIGHT } from './poses.js';
import { bodyIndex } from './skeleton.js';

/** Where it is among a body's frames. */
export const HEAD_HEIGHT = bodyIndex('head') * POSE_SIZE + 1;

/** Its head is below half its standing height. */
export const isDown = ({ frames }: Pick<Humanoid, 'frames'>): boolean =>
  frames[HEAD_HEIGHT] < 0.5 * STANDING_HEAD_HEIGHT;

/** 80% of its head's standing height, which it cannot reach from its knees or with a hand on the ground. */
export const STANDING_FROM = 0.8 * STANDING_HEAD_HEIGHT;

export const isStanding = ({ frames }: Pick<Humanoid, 'frames'>): boolean => frames[HEAD_HEIGHT] > STANDING_FROM;
