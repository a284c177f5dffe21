import { stepsIn } from '../../../../core/bodies/humanoid/rig.js';
import { deriveSeed, Random, Vec3 } from '../../../../core/math/index.js';
import { DRILLS } from '../../rules/drill-names.js';
import { CUES } from '../../skills/cues.js';
import type { Drill } from './drill.js';
import type { DrillGame } from './game.js';
import { resumeAStride } from './moments.js';
import { anyWay, FULL_TURN, stand, withShoves, type DrillStart } from './starts.js';

function anywhere({ pitch }: DrillGame, random: Random): Vec3 {
  return new Vec3(random.between(-1, 1) * pitch.halfWidth, 0, random.between(-1, 1) * pitch.halfLength);
}

/** Any order, with any target. Half of those to follow say what to face. */
function orderAnything(game: DrillGame, random: Random): void {
  const name = DRILLS[random.below(DRILLS.length)];
  game.order(name, anywhere(game, random));
  const { x, z } = anywhere(game, random);
  if (name === 'follow' && random.next() < 0.5) game.state.face = [x, z];
}

/** The player stands anywhere, with the ball nearby and a random order. */
const rules: DrillStart = (game, random) => {
  const place = anywhere(game, random).scale(0.7);
  stand(game, place, random.between(...FULL_TURN));
  game.play.placeBall(anyWay(random, [1, 4]).add(place), anyWay(random, [0, 3]));
  Object.assign(game.state.notes, { seed: random.below(2 ** 31), orders: 0, stepsLeft: 1 });
  orderAnything(game, random);
};

/** One order, which comes in the midst of another or as the player has just got up. */
const inPlay: DrillStart = (game, random, team) => {
  rules(game, random, team);
  resumeAStride(game, random, new Vec3().copy(game.place));
  game.state.notes.stepsLeft = Infinity;
  game.endWithin(random.between(1, 3));
};

const shoved = withShoves(inPlay);

/** `success` is never falling. */
export const handover: Drill = {
  ...CUES.follow,
  about: 'Stay upright through a new random order every 0.2 to 2 s',
  seconds: 60,
  hasGoals: true,
  direct(game) {
    const { notes } = game.state;
    if (--notes.stepsLeft > 0) return;
    const random = new Random(deriveSeed(notes.seed, notes.orders++));
    orderAnything(game, random);
    notes.stepsLeft = stepsIn(random.between(0.2, 2));
  },
  starts: {
    rules,
    inPlay,
    ...shoved,
    /** In mid-stride, and shoved too hard to stay up. The episode lasts 6 s. */
    felled(game, random, team) {
      shoved.felled(game, random, team);
      game.state.lastStep = stepsIn(Math.min(6, game.options.seconds));
    },
  },
  weights: {},
  succeeded: ({ state }) => !state.hasFallen,
  distance: ({ playerDistance }) => playerDistance,
};
