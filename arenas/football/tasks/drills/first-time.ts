import { Vec3 } from '../../../../core/math/index.js';
import { launchFor } from '../../skills/rolling.js';
import type { Drill } from './drill.js';
import { shoot } from './shoot.js';
import { anyWay, standFacing, type DrillStart } from './starts.js';

/** In radians: from straight at the goal to the place of the cross, and from square across to the ball's way. */
const [WIDEST, SLANT] = [0.5, 0.4];

/** The ball comes from 4 to 7 m aside. It crosses 6 to 10 m from goal, up to 3 m in front of the player, at 2 to 5 m/s. */
const rules: DrillStart = (game, random) => {
  const bearing = Math.PI + random.between(-WIDEST, WIDEST);
  const out = anyWay(random, [1, 1], [bearing, bearing]);
  const crossing = new Vec3().copy(game.target).add(out, random.between(6, 10));
  const across = bearing + (random.next() < 0.5 ? 1 : -1) * (Math.PI / 2);
  const way = anyWay(random, [1, 1], [across - SLANT, across + SLANT]);
  const metres = random.between(4, 7);
  standFacing(game, new Vec3().copy(crossing).add(out, random.between(0.5, 3)), game.target);
  game.play.placeBall(crossing.add(way, -metres), way.scale(launchFor(metres, random.between(2, 5))));
};

/** `success` is a goal from the first touch, with no fall. */
export const firstTime: Drill = {
  ...shoot,
  about: 'Score from a cross with the first touch',
  seconds: 4,
  starts: { rules },
  succeeded: (game) => shoot.succeeded(game) && game.touches === 1 && !game.state.hasFallen,
  ended: (game) => shoot.ended!(game) || game.touches > 1 || game.state.hasFallen,
};
