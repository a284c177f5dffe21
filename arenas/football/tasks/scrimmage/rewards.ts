import { MOTION } from '../../../../core/bodies/humanoid/poses.js';
import { CONTROL_SECONDS } from '../../../../core/bodies/humanoid/rig.js';
import { attackSign } from '../../rules/pitch.js';
import { clamp } from '../../../../core/math/scalar.js';
import { Vec3 } from '../../../../core/math/vec3.js';
import { goal, oneFor } from '../../../../training/tasks/event-rewards.js';
import { towardsStance } from '../drills/stance.js';
import type { StepReward } from '../../../../training/tasks/task.js';
import { pass } from '../team/rewards.js';
import type { Scrimmage } from './game.js';

/** A player heads for where the ball will be: so many seconds on for each metre that it has to go, up to a most. */
const LEAD = { aMetre: 0.25, most: 1 };
/** In metres from the pelvis to the ball. */
const LAST_STRIDES = { from: 1.3, over: 0.8 };

const [meeting, way, gap, velocity] = Array.from({ length: 4 }, () => new Vec3());

/** The growth in its team's prospect of scoring next, whoever caused it. With the goal, it sums to 1 from a kick-off. */
const prospect: StepReward<Scrimmage> = ({ gain }, _, team) => attackSign(team) * gain;

/** The same, of its own touches alone. What others do is noise that it cannot learn from. */
const strike: StepReward<Scrimmage> = (game, player, team) =>
  game.answersForBall(player) ? prospect(game, player, team) : 0;

/** Metres that it ran towards its place behind the ball. */
const reach: StepReward<Scrimmage> = ({ ball, players, pitch: { halfWidth, halfLength } }, player, team) => {
  const { pose, motion } = players[player];
  const seconds = Math.min(LEAD.most, LEAD.aMetre * gap.load(pose).subtract(ball.position).length());
  meeting.copy(ball.position).add(ball.velocity, seconds);
  meeting.set(clamp(meeting.x, -halfWidth, halfWidth), 0, clamp(meeting.z, -halfLength, halfLength));
  way.set(0, 0, attackSign(team) * halfLength).subtract(meeting);
  gap.set(meeting.x - pose[0], 0, meeting.z - pose[2]);
  return CONTROL_SECONDS * towardsStance(gap, way.normalise()).dot(velocity.load(motion, MOTION.velocity));
};

/** The same, but not of the last strides, which must fit the ball. So it can weigh enough to be heard among touches. */
const sprint: StepReward<Scrimmage> = (game, player, team) => {
  const metres = gap.load(game.players[player].pose).subtract(game.ball.position).length();
  return clamp((metres - LAST_STRIDES.from) / LAST_STRIDES.over, 0, 1) * reach(game, player, team);
};

export const rewards = { goal, prospect, strike, reach, sprint, pass, fall: oneFor('fall') };
