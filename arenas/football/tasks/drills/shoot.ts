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

export const shoot: Drill = {
  name: 'shoot',
  about: 'Score in an empty goal',
  seconds: 10,
  hasGoals: true,
  heedsBall: true,
  heads: 'strike',
  foresight: 1,
  target: ({ pitch }, into) => into.set(0, 0, pitch.halfLength),
  starts: {
    rules: shooting([6, 12], [0.6, 4], Math.PI),
    linedUp: shooting([2, 12], [0.6, 2], LINED_UP),
    ...inPlay(shooting([1, 20], [0.6, 4], Math.PI)),
  },
  weights: { down: -0.1, approach: 0.008, watching: 0.003, onCourse: 0.015, power: 0.06, success: 4 },
  succeeded: ({ score }) => score[0] > 0,
  ended: ({ score }) => score[0] + score[1] > 0,
  distance: ({ state }) => state.nearest,
};
