import { CONTROL_SECONDS } from '../../../core/bodies/humanoid/rig.js';
import { DRILLS } from '../rules/drill-names.js';
import { SCRIMMAGE_ID } from './layout.js';
import { OBSERVED } from '../rules/observation.js';
import { attackSign, pitchOf } from '../rules/pitch.js';
import { ORDERS, targetOf } from '../tasks/drills/orders.js';
import { Vec3 } from '../../../core/math/index.js';
import type { Intent, Seat } from '../../../agents/agent.js';
import type { Layouts } from '../../../agents/onnx/fit.js';
import { ORDER_LAYOUT, STEPS_PER_ORDER } from './orders.js';
import type { Controller } from '../../../agents/levels/level.js';
import { levelAt, viewDrill, viewScrimmage } from './view.js';

export const ORDER_SECONDS = STEPS_PER_ORDER * CONTROL_SECONDS;

/** In m/s. A target that moves faster has leapt to a new place, and says nothing of where it goes next. */
const FASTEST_TARGET = 4;

const [vector, drift] = [new Vec3(), new Vec3()];

export interface Drills {
  /** Those of the training pitch, or of a scrimmage. */
  readonly layouts: Layouts;
  /** From what players are shown to their joint targets. */
  policy(views: Float32Array, actions: Float32Array): Promise<void>;
}

/** Turns each player's drill and target into joint targets. */
export function drillController(
  { players, observation, options, team = 0 }: Pick<Seat, 'players' | 'observation' | 'options'> & Partial<Seat>,
  { layouts, policy }: Drills,
): Controller {
  const [place, position, velocity] = Array.from({ length: 3 }, () => new Vec3());
  const surroundings = { pitch: pitchOf(options), place, ball: { position, velocity } };
  const { size } = layouts.observation;
  const views = new Float32Array(players * size);
  const lastTargets = Array.from({ length: players }, () => new Vec3(Infinity));
  const lastDrills = new Uint8Array(players);

  function translate(seen: Float32Array, order: Float32Array, lastTarget: Vec3, view: Float32Array): void {
    const [drill] = order;
    levelAt(seen, OBSERVED.position, place);
    levelAt(seen, OBSERVED.ballPosition, position).y = seen[OBSERVED.ball + 1];
    levelAt(seen, OBSERVED.ballDrift, velocity).y = seen[OBSERVED.ballVelocity + 1];
    targetOf(order, 0, surroundings, vector);
    drift
      .copy(vector)
      .subtract(lastTarget)
      .scale(1 / CONTROL_SECONDS);
    if (!(drift.length() <= FASTEST_TARGET) || !ORDERS[drill].foresight) drift.set(0, 0, 0);
    lastTarget.copy(vector);
    viewDrill(seen, drill, vector, drift, view);
    if (layouts.arena === SCRIMMAGE_ID) viewScrimmage(seen, drill, view);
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
        observations.subarray(player * observation.size, (player + 1) * observation.size),
        given.subarray(player * ORDER_LAYOUT.size),
      ];
      translate(seen, order, lastTarget, views.subarray(player * size, (player + 1) * size));
      lastDrills[player] = order[0];
    });
    return policy(views, actions);
  };
  return Object.assign(control, { intents });
}
