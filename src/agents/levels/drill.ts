import { CONTROL_SECONDS } from '../../arenas/bodies/humanoid/rig.js';
import { asFaced } from '../../arenas/bodies/humanoid/heading.js';
import { DRILL_AT, DRILL_LAYOUTS } from '../../arenas/drills/layout.js';
import { DRILLS } from '../../arenas/drills/names.js';
import { OBSERVED, storeLevel } from '../../arenas/football/observation.js';
import { attackSign } from '../../arenas/football/pitch.js';
import { clamp } from '../../arenas/math/scalar.js';
import { Vec3 } from '../../arenas/math/vec3.js';
import { PROPRIOCEPTION_SIZE } from '../../arenas/practice/layout.js';
import { Forfeit, type Intent, type Seat } from '../agent.js';
import { ORDER_LAYOUT } from './layouts.js';
import type { Controller } from './levels.js';

/** In m/s. A target that moves faster has leapt to a new place, and says nothing of where it goes next. */
const FASTEST_TARGET = 4;

const [forward, vector, drift] = Array.from({ length: 3 }, () => new Vec3());

const levelAt = (numbers: Float32Array, at: number, into: Vec3): Vec3 => into.set(numbers[at], 0, numbers[at + 1]);

/** From what players would see on the training pitch, to their joint targets. */
export type Drills = (views: Float32Array, actions: Float32Array) => Promise<void>;

/** Turns each player's drill and target into joint targets. */
export function drillController(
  { players, observation, options, team = 0 }: Pick<Seat, 'players' | 'observation' | 'options'> & Partial<Seat>,
  drills: Drills,
): Controller {
  const [halfWidth, halfLength] = [options.width, options.length].map((metres) => Number(metres) / 2);
  const { size } = DRILL_LAYOUTS.observation;
  const views = new Float32Array(players * size);
  const lastTargets = Array.from({ length: players }, () => new Vec3(Infinity));
  const lastDrills = new Uint8Array(players);

  /** What the player would see on the training pitch. */
  function translate(seen: Float32Array, [drill, x, z]: Float32Array, lastTarget: Vec3, view: Float32Array): void {
    if (!(drill in DRILLS))
      throw new Forfeit('invalid', `A drill's number is from 0 to ${DRILLS.length - 1}, not ${drill}.`);
    if (DRILLS[drill] === 'shoot') vector.set(0, 0, halfLength);
    else vector.set(clamp(x, -halfWidth, halfWidth), 0, clamp(z, -halfLength, halfLength));
    drift
      .copy(vector)
      .subtract(lastTarget)
      .scale(1 / CONTROL_SECONDS);
    if (!(drift.length() <= FASTEST_TARGET) || DRILLS[drill] === 'kick') drift.set(0, 0, 0);
    lastTarget.copy(vector);

    view.fill(0).set(seen.subarray(0, PROPRIOCEPTION_SIZE));
    view.set(seen.subarray(OBSERVED.ball, OBSERVED.ballSpin), DRILL_AT.ball);
    vector.subtract(levelAt(seen, OBSERVED.position, forward));
    levelAt(seen, OBSERVED.heading, forward);
    storeLevel(asFaced(vector, forward, vector), view, DRILL_AT.target);
    storeLevel(asFaced(drift, forward, drift), view, DRILL_AT.targetVelocity);
    // With no drill the latent is zero, so the decoder does what its prior expects: it gets up and finds its balance.
    view[DRILL_AT.drill + drill] = 1 - seen[OBSERVED.fallen];
  }

  /** To a tenth of a metre, which keeps replays small. */
  const inTheWorld = (metres: number): number => Math.round(10 * attackSign(team) * metres) / 10;
  const intentOf = ({ x, z }: Vec3, player: number): Intent => [
    DRILLS[lastDrills[player]],
    inTheWorld(x),
    inTheWorld(z),
  ];
  const intents = (): Intent[] | undefined => (lastTargets[0].x < Infinity ? lastTargets.map(intentOf) : undefined);

  const control: Controller = (observations, given, actions) => {
    lastTargets.forEach((lastTarget, player) => {
      const [seen, order] = [
        observations.subarray(player * observation.size),
        given.subarray(player * ORDER_LAYOUT.size),
      ];
      translate(seen, order, lastTarget, views.subarray(player * size, (player + 1) * size));
      lastDrills[player] = order[0];
    });
    return drills(views, actions);
  };
  return Object.assign(control, { intents });
}
