import { z } from 'zod';
import { isStanding } from '../../../core/bodies/humanoid/footing.js';
import { MOTION, standingPose } from '../../../core/bodies/humanoid/poses.js';
import { CONTROL_SECONDS, stepsIn } from '../../../core/bodies/humanoid/rig.js';
import { Vec3 } from '../../../core/math/index.js';
import { practiceArena } from '../rules/arena.js';
import { FEET, fromRoot } from '../rules/gaps.js';
import { CHEST, type Practice } from '../rules/practice.js';
import { POSE_SIZE } from '../../../core/scene.js';
import { defineTask, type Reward, type Start } from '../../../training/tasks/task.js';
import { fall, halfway, lying, squat } from './falls.js';
import { features } from './features.js';
import { rigFor, physics } from './physics.js';
import { haste, nearness, poseDistance, slip, uprightness } from './rewards.js';

/** In seconds: by when it must stand, and for how long it must then stay up. */
const DEADLINE = 6;
const STAY_UP = 2;
/** In m and rad: where each likeness falls to a half. */
const TOLERANCE = { footing: 0.35, pose: 1.8 };
/** In metres: how far the chest is from the root, and how far apart a person's feet go in getting up. */
const TRUNK = 0.4;
const STRIDE = 0.45;

const STANDING_PELVIS_HEIGHT = standingPose()[1];

const options = z.object({
  seconds: z
    .number()
    .min(0.1)
    .max(600)
    .default(DEADLINE + STAY_UP)
    .describe('How long an episode lasts at most'),
  lift: z.number().min(0).max(600).default(0).describe('A training aid: the most that the chest is pulled up by, in N'),
  carryOn: z.boolean().default(false).describe('Whether an episode goes on after its success'),
  physics,
});

type Rising = Practice<z.output<typeof options>>;

/** Each episode has its own lift, so that the easy ones teach what the hard ones need. */
const lifted =
  (start: Start<Practice>): Start<Rising> =>
  (game, random, team) => {
    start(game, random, team);
    game.lift = random.between(0, game.options.lift);
  };

/** The step at which its present spell on its feet began, or the next one if it is down. */
const stoodAt = ({ steps, gauges }: Practice): number => steps + 1 - gauges.state.standingSteps;

const hasSucceeded = (game: Practice): boolean =>
  stoodAt(game) <= stepsIn(DEADLINE) && game.steps - stoodAt(game) >= stepsIn(STAY_UP);

const [place, vector] = [new Vec3(), new Vec3()];

/** How near the feet are to the ground below the trunk, where they can bear it. */
const footing: Reward<Practice> = ({ body: { frames } }) => {
  place
    .load(frames)
    .add(vector.load(frames, CHEST * POSE_SIZE))
    .scale(0.5).y = 0;
  const distanceOf = (foot: number): number =>
    vector
      .load(frames, foot * POSE_SIZE)
      .subtract(place)
      .length();
  return nearness((distanceOf(FEET[0]) + distanceOf(FEET[1])) / 2, TOLERANCE.footing);
};

/** The square of the trunk's speed, in (m/s)², with its spin counted at the chest. */
const rush: Reward<Practice> = ({ body: { motion } }) =>
  vector.load(motion, MOTION.velocity).length() ** 2 + (TRUNK * vector.load(motion, MOTION.spin).length()) ** 2;

/** How far the feet are beyond a stride apart, in m. */
const splay: Reward<Practice> = ({ body }) =>
  Math.max(
    0,
    fromRoot(body.frames, FEET[0], place)
      .subtract(fromRoot(body.frames, FEET[1], vector))
      .length() - STRIDE,
  );

/**
 * `success` is having its head above 80% of its standing height within 6 s, and for the next 2 s. `secondsToStand` is
 * when that began.
 */
export const getUp = defineTask<Rising>({
  about: 'Get up from a fall, and stay up',
  arena: practiceArena(options, rigFor),
  starts: { fall: lifted(fall), lying: lifted(lying), halfway: lifted(halfway), squat: lifted(squat) },
  rewards: {
    height: uprightness,
    /** Its pelvis's height, as a share of that when it stands. */
    pelvis: ({ body }) => Math.min(1, body.frames[1] / STANDING_PELVIS_HEIGHT),
    footing,
    /** 1 in each step in which it stands. */
    standing: ({ body }) => Number(isStanding(body)),
    /** While it stands, how near its joint angles are to a resting pose, from 0 to 1. */
    atEase: (game) => (isStanding(game.body) ? nearness(poseDistance(game), TOLERANCE.pose) : 0),
    rush,
    splay,
    haste,
    slip,
    /** 1 once it has succeeded. */
    success: (game) => Number(hasSucceeded(game)),
  },
  features,
  // Success ends the episode, so it is worth more than standing on would have been.
  defaults: { starts: { fall: 1 }, rewards: { height: 0.02, standing: 0.02, success: 5 } },
  terminated: (game) => !game.options.carryOn && hasSucceeded(game),
  metrics: (game) => ({
    success: Number(hasSucceeded(game)),
    secondsToStand: hasSucceeded(game) ? stoodAt(game) * CONTROL_SECONDS : NaN,
  }),
});
