import { CUES } from '../../skills/cues.js';
import type { Drill } from './drill.js';
import { anyWay, inPlay, LINED_UP, standOff, type DrillStart, type Span } from './starts.js';

/** In radians from straight at the goal. Wider than this, a ball 12 m away would be off the pitch. */
const WIDEST = 0.8;

const shooting =
  (range: Span, metres: Span, astray: number): DrillStart =>
  (game, random) => {
    const ball = anyWay(random, range, [Math.PI - WIDEST, Math.PI + WIDEST]).add(game.target);
    standOff(game, random, ball, metres, astray);
  };

/** The target is any point of the goal. */
const placed: DrillStart = (game, random, team) => {
  game.target.x = random.between(-1, 1) * game.pitch.goal.halfWidth;
  game.aim();
  shooting([4, 12], [0.6, 3], 2 * LINED_UP)(game, random, team);
};

/** `success` is a goal. */
export const shoot: Drill = {
  ...CUES.shoot,
  about: 'Score in an empty goal',
  seconds: 10,
  hasGoals: true,
  starts: {
    /** The ball lies 6 to 12 m from the goal, and up to 4 m from the player. */
    rules: shooting([6, 12], [0.6, 4], Math.PI),
    /** The player stands behind the ball. */
    linedUp: shooting([2, 12], [0.6, 2], LINED_UP),
    placed,
    ...inPlay(shooting([1, 20], [0.6, 4], Math.PI)),
  },
  weights: {
    fall: -2,
    low: -0.05,
    approach: 0.004,
    delay: -0.01,
    firstTouch: 0.2,
    ballCloser: 0.15,
    onCourse: 0.004,
    crowding: -0.1,
    success: 2,
  },
  succeeded: ({ score }) => score[0] > 0,
  ended: ({ score }) => score[0] + score[1] > 0,
  distance: ({ state }) => state.nearest,
};
