import { Vec3 } from '../../../../core/math/index.js';
import { CUES } from '../../skills/cues.js';
import { launchFor } from '../../skills/rolling.js';
import type { Drill } from './drill.js';
import type { DrillGame } from './game.js';
import { resumeAStride } from './moments.js';
import { anyWay, standFacing, type DrillStart, type Span } from './starts.js';

/** The ball rolls from 5 to 10 m away, to pass within so many metres at these speeds. */
const passing =
  (metres: number, speeds: Span): DrillStart =>
  (game, random) => {
    const ball = anyWay(random, [5, 10]);
    const astray = Math.asin(random.between(-metres, metres) / ball.length());
    const bearing = Math.atan2(-ball.x, -ball.z) + astray;
    const speed = launchFor(ball.length() * Math.cos(astray), random.between(...speeds));
    standFacing(game, new Vec3(), ball);
    game.play.placeBall(ball, new Vec3(Math.sin(bearing), 0, Math.cos(bearing)).scale(speed));
  };

/** As passes come in a match: wider, slower, and often to a player in mid-stride. */
const inPlay: DrillStart = (game, random, team) => {
  passing(2.5, [-0.5, 4])(game, random, team);
  if (random.next() < 0.6) resumeAStride(game, random, new Vec3());
  game.state.notes.hasTime = 1;
};

/** A pass that falls short, or goes so wide that the player must run for it. */
const stray: DrillStart = (game, random, team) => {
  passing(4, [-2, 2.5])(game, random, team);
  if (random.next() < 0.6) resumeAStride(game, random, new Vec3());
  game.state.notes.hasTime = 1;
};

/** Whether the ball has been the player's for a second, which decides whether it has controlled it. */
export const hasHadASecond = ({ sinceTouch }: DrillGame): boolean => sinceTouch >= 1;

export const hasControlled = (game: DrillGame): boolean =>
  hasHadASecond(game) && game.gapToBall < 1.2 && game.ball.velocity.length() < 1.5 && !game.state.hasFallen;

/** `success` is that a second after the first touch the ball is within 1.2 m and under 1.5 m/s, with no fall. */
export const receive: Drill = {
  ...CUES.receive,
  about: 'Bring a passing ball under control',
  seconds: 5,
  starts: {
    /** A ball from 5 to 10 m away passes within 1.5 m, at 2.5 to 5 m/s. */
    rules: passing(1.5, [2.5, 5]),
    inPlay,
    stray,
  },
  weights: { toTarget: 0.3, delay: -0.008, firstTouch: 0.5, control: 0.05, watching: 0.005, success: 1.5, fall: -2 },
  succeeded: hasControlled,
  // By the rules the ball has gone by within 2.5 s.
  ended: (game) =>
    game.state.hasFallen ||
    hasHadASecond(game) ||
    (game.touches === 0 && game.secondsLeft < (game.state.notes.hasTime ? 1 : game.options.seconds - 2.5)),
  distance: ({ gapToBall }) => gapToBall,
};
