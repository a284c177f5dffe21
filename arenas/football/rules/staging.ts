import { MOTION, standingPose } from '../../../core/bodies/humanoid/poses.js';
import { cos, sin, Vec3 } from '../../../core/math/index.js';
import type { Placement, Staging } from '../../../core/scenario/staging.js';
import { BALL_RADIUS, type Ball } from './ball.js';
import type { FootballOptions } from './options.js';

export interface StagedPlay {
  readonly score: readonly number[];
  readonly teams: readonly number[];
  readonly ball: Ball;
  readonly lastContact: { readonly player: number };
  placePlayer(player: number, pose: ArrayLike<number>, motion: ArrayLike<number>): void;
  placeBall(position: Vec3, velocity: Vec3): void;
}

/** In m/s. A ball that an opponent has only deflected, and that rolls on towards their goal this fast, is not lost. */
const ROLLING_ON = 1;

const velocityOf = ({ heading, speed, climb }: Placement): Vec3 =>
  new Vec3(speed * sin(heading), climb, speed * cos(heading));

export const staging: Staging<FootballOptions, StagedPlay> = {
  ground: 'the pitch',
  clearance: (x, z, { width, length }) => Math.min(width / 2 - Math.abs(x), length / 2 - Math.abs(z)),
  player: { radius: 0.4, topSpeed: 5 },
  ball: { name: 'ball', radius: BALL_RADIUS, topSpeed: 30, flies: true },
  hasEnds: true,
  place(game, players, ball) {
    players.forEach((placement, player) => {
      const motion = new Float64Array(MOTION.size);
      velocityOf(placement).store(motion, MOTION.velocity);
      game.placePlayer(player, standingPose(placement.x, placement.z, placement.heading), motion);
    });
    game.placeBall(new Vec3(ball!.x, BALL_RADIUS + ball!.height, ball!.z), velocityOf(ball!));
  },
  endings: {
    /** The `players` have scored. */
    goal: ({ score }) => score[0] > 0,
    /** Their opponents have scored. */
    conceded: ({ score }) => score[1] > 0,
    /** One of the `players` touched the ball last. */
    touch: ({ lastContact, teams }) => lastContact.player >= 0 && lastContact.player < teams[0],
    /** An opponent touched it last, and it goes on towards the opponents' end at less than 1 m/s. */
    turnover: ({ score, lastContact, teams, ball }) =>
      score[0] === 0 && lastContact.player >= teams[0] && ball.velocity.z < ROLLING_ON,
  },
};
