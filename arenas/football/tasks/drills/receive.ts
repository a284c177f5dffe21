import { Vec3 } from '../../../../core/math/index.js';
import type { Drill } from './drill.js';
import type { DrillGame } from './game.js';
import { launchFor, nearestOnPath } from '../rolling.js';
import { anyWay, standFacing, type DrillStart } from './starts.js';

/** The ball rolls from 5 to 10 m away, to pass within 1.5 m at 2.5 to 5 m/s. */
const rules: DrillStart = (game, random) => {
  const ball = anyWay(random, [5, 10]);
  const astray = Math.asin(random.between(-1.5, 1.5) / ball.length());
  const bearing = Math.atan2(-ball.x, -ball.z) + astray;
  const speed = launchFor(ball.length() * Math.cos(astray), random.between(2.5, 5));
  standFacing(game, new Vec3(), ball);
  game.play.placeBall(ball, new Vec3(Math.sin(bearing), 0, Math.cos(bearing)).scale(speed));
};

/** In each step after the touch: how slow and how near the ball is. */
const control = ({ touches, ball, gapToBall }: DrillGame): number =>
  touches > 0 ? Math.exp(-((ball.velocity.length() / 2) ** 2) - (gapToBall / 1.5) ** 2) : 0;

export const receive: Drill = {
  name: 'receive',
  about: 'Bring a passing ball under control',
  seconds: 3.5,
  heedsBall: true,
  heads: 'target',
  target: ({ ball, place }, into) => nearestOnPath(ball, place, into),
  starts: { rules },
  rewards: { control },
  weights: { toTarget: 0.3, firstTouch: 0.5, control: 0.08, success: 1, fall: -2 },
  succeeded: ({ sinceTouch, gapToBall, ball, state }) =>
    sinceTouch >= 1 && gapToBall < 1.2 && ball.velocity.length() < 1.5 && !state.hasFallen,
  ended: ({ sinceTouch, touches, secondsLeft, state }) =>
    state.hasFallen || sinceTouch >= 1 || (touches === 0 && secondsLeft < 1),
  distance: ({ gapToBall }) => gapToBall,
};
