import { Vec3 } from '../../../core/math/index.js';
import type { Start } from '../../../training/tasks/task.js';
import type { FootballGame } from './game.js';

/** In m/s. */
const LOOSE_BALL = 3;

type MatchStart = Start<FootballGame>;

/** The arena's own kick-off. */
export const kickOff: MatchStart = () => {};

/** The players are in their places for a kick-off, but the ball rolls somewhere else. */
export const looseBall: MatchStart = ({ play }, random) => {
  const anywhere = (x: number, z: number): Vec3 => new Vec3(random.between(-x, x), 0, random.between(-z, z));
  play.placeBall(anywhere(play.pitch.halfWidth, play.pitch.halfLength), anywhere(LOOSE_BALL, LOOSE_BALL));
};
