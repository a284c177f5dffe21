import { z } from 'zod';
import { isDown, isStanding } from '../../../arenas/bodies/humanoid/footing.js';
import { headingOf } from '../../../arenas/bodies/humanoid/heading.js';
import { STANDING_HEAD_HEIGHT, standingPose } from '../../../arenas/bodies/humanoid/poses.js';
import { CONTROL_SECONDS } from '../../../arenas/bodies/humanoid/rig.js';
import { bodyIndex, JOINTS } from '../../../arenas/bodies/humanoid/skeleton.js';
import { stepsIn } from '../../../arenas/football/options.js';
import { Vec3 } from '../../../arenas/math/vec3.js';
import { practiceArena } from '../../../arenas/practice/arena.js';
import { CHEST, type Practice } from '../../../arenas/practice/practice.js';
import { POSE_SIZE } from '../../../arenas/scene.js';
import { defineTask, type Start } from '../task.js';
import { features } from './features.js';
import { anyShove } from './starts.js';

/** In seconds: by when it must stand, and for how long it must then stay up. */
const DEADLINE = 6;
const STAY_UP = 2;
/** In N s. */
const FELLING_SHOVE = [60, 120] as const;
/** In seconds: how long a shoved body holds its pose at most, and then how long it is left to land. */
const TOPPLING = 2;
const LANDING = 1;

const HEAD_HEIGHT = bodyIndex('head') * POSE_SIZE + 1;
const NO_TORQUE = new Float32Array(JOINTS.length);

const options = z.object({
  seconds: z
    .number()
    .min(0.1)
    .max(600)
    .default(DEADLINE + STAY_UP)
    .describe('How long an episode lasts at most'),
});

/** It is shoved over from any side, and lands limp. Its reference is to stand where it lies. */
const fall: Start<Practice> = (game, random) => {
  const { body, turf } = game;
  const { x, z } = anyShove(0, random.between(...FELLING_SHOVE), random);
  body.shove(CHEST, new Vec3(x, 0, z));
  for (let step = 0; step < stepsIn(TOPPLING) && !isDown(body); step++) turf.step();
  body.driveWith(NO_TORQUE);
  for (let step = 0; step < stepsIn(LANDING); step++) turf.step();
  const facing = headingOf(body.pose, new Vec3());
  game.follow(Float32Array.from(standingPose(body.pose[0], body.pose[2], Math.atan2(facing.x, facing.z))));
};

/** The step at which its present spell on its feet began, or the next one if it is down. */
const stoodAt = ({ steps, gauges }: Practice): number => steps + 1 - gauges.state.standingSteps;

const hasSucceeded = (game: Practice): boolean =>
  stoodAt(game) <= stepsIn(DEADLINE) && game.steps - stoodAt(game) >= stepsIn(STAY_UP);

export const getUp = defineTask<Practice>({
  about: 'Get up from a fall, and stay up',
  arena: practiceArena(options),
  starts: { fall },
  rewards: {
    height: ({ body }) => Math.min(1, body.frames[HEAD_HEIGHT] / STANDING_HEAD_HEIGHT),
    standing: ({ body }) => Number(isStanding(body)),
    success: (game) => Number(hasSucceeded(game)),
  },
  features,
  // Success ends the episode, so it is worth more than standing on would have been.
  defaults: { starts: { fall: 1 }, rewards: { height: 0.02, standing: 0.02, success: 5 } },
  terminated: hasSucceeded,
  metrics: (game) => ({
    success: Number(hasSucceeded(game)),
    secondsToStand: hasSucceeded(game) ? stoodAt(game) * CONTROL_SECONDS : NaN,
  }),
});
