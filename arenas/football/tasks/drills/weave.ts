import { Vec3 } from '../../../../core/math/index.js';
import type { Drill } from './drill.js';
import { follow } from './follow.js';
import type { DrillGame } from './game.js';
import { crossings, OUT_OF_THE_WAY, sendOff, standFacing, type DrillStart } from './starts.js';

const METRES = 15;
/** In metres. */
const REACHED = 0.5;

/** The point is 15 m away. The others see nobody, and cross at 1.5 to 3 m/s about when the player would be there. */
const rules: DrillStart = (game, random) => {
  const [, ...runners] = game.players;
  standFacing(game, new Vec3(), game.target.set(0, 0, METRES));
  game.play.placeBall(OUT_OF_THE_WAY);
  crossings(game, random, runners.length).forEach(({ place, velocity }, index) => {
    const [runner, way] = [runners[index], new Vec3(velocity[0], 0, velocity[1])];
    standFacing(runner, runner.target.set(place[0], 0, place[1]), new Vec3().copy(runner.target).add(way));
    sendOff(runner, way);
    // They keep to their way, so avoiding them is all the player's doing.
    runner.state.isBlind = true;
  });
};

const hasFailed = ({ state }: DrillGame): boolean => state.hasFallen || state.hasCollided;

/** `success` is coming within 0.5 m of the point, with no contact and no fall. */
export const weave: Drill = {
  ...follow,
  about: 'Run to a point, touching none of four players who cross the way',
  seconds: 7,
  opponents: ['follow', 'follow', 'follow', 'follow'],
  starts: { rules },
  weights: { ...follow.weights, success: 2 },
  succeeded: (game) => game.playerDistance < REACHED && !hasFailed(game),
  ended: (game) => game.playerDistance < REACHED || hasFailed(game),
  distance: ({ playerDistance }) => playerDistance,
};
