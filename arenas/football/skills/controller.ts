import type { Intent, Seat } from '../../../agents/agent.js';
import type { Controller } from '../../../agents/levels/level.js';
import type { Layouts } from '../../../agents/onnx/fit.js';
import { CONTROL_SECONDS } from '../../../core/bodies/humanoid/rig.js';
import { Vec3 } from '../../../core/math/index.js';
import { DRILLS } from '../rules/drill-names.js';
import { OBSERVED } from '../rules/observation.js';
import { attackSign, pitchOf } from '../rules/pitch.js';
import { basicDrillOf, CUES, ORDER_CUES, targetOf } from './cues.js';
import { DRILL_LAYOUTS, SCRIMMAGE_ID } from './layout.js';
import { ORDER_AT, ORDER_SIZE, STEPS_PER_ORDER } from './orders.js';
import { levelAt, mateIn, viewDrill, viewScrimmage, viewSkills, type Order } from './view.js';

export const ORDER_SECONDS = STEPS_PER_ORDER * CONTROL_SECONDS;

/** In m/s. A target that moves faster has leapt to a new place, and says nothing of where it goes next. */
const FASTEST_TARGET = 4;

const [target, drift, face] = [new Vec3(), new Vec3(), new Vec3()];

export interface Drills {
  /** Those of the training pitch, as they are or as they were, or of a scrimmage. */
  readonly layouts: Layouts;
  /** From what players are shown to their joint targets. */
  policy(views: Float32Array, actions: Float32Array): Promise<void>;
}

/** Turns each player's order into joint targets. */
export function drillController(
  { players, observation, options, team = 0 }: Pick<Seat, 'players' | 'observation' | 'options'> & Partial<Seat>,
  { layouts, policy }: Drills,
): Controller {
  const [place, position, velocity] = Array.from({ length: 3 }, () => new Vec3());
  const surroundings = { pitch: pitchOf(options), place, ball: { position, velocity } };
  const { size } = layouts.observation;
  const opponents = observation.fields.find(({ name }) => name === 'opponents')!;
  const seenSize = opponents.offset + opponents.size;
  const hasSkills = layouts === DRILL_LAYOUTS;
  const show = hasSkills ? viewSkills : layouts.arena === SCRIMMAGE_ID ? viewScrimmage : viewDrill;
  const views = new Float32Array(players * size);
  const lastTargets = Array.from({ length: players }, () => new Vec3(Infinity));
  const lastDrills = new Uint8Array(players);

  function read(seen: Float32Array, given: Float32Array, player: number): Order {
    const cues = ORDER_CUES[given[ORDER_AT.drill]];
    levelAt(seen, OBSERVED.position, place);
    levelAt(seen, OBSERVED.ballPosition, position).y = seen[OBSERVED.ball + 1];
    levelAt(seen, OBSERVED.ballDrift, velocity).y = seen[OBSERVED.ballVelocity + 1];
    const mate = cues === CUES.pass ? mateIn(seen, player, given[ORDER_AT.to]) : undefined;
    targetOf(given, 0, mate ? { ...surroundings, mate } : surroundings, target);
    // Encoders of the former layout have only ever shot at the middle.
    if (cues === CUES.shoot && !hasSkills) target.x = 0;

    drift
      .copy(target)
      .subtract(lastTargets[player])
      .scale(1 / CONTROL_SECONDS);
    if (!(drift.length() <= FASTEST_TARGET) || !cues.foresight) drift.set(0, 0, 0);
    lastTargets[player].copy(target);
    lastDrills[player] = given[ORDER_AT.drill];
    const faces = cues === CUES.follow && levelAt(given, ORDER_AT.face, face).length() > 0;
    return { cues, encoder: basicDrillOf(cues), target, drift, face: faces ? face : undefined };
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
    for (let player = 0; player < players; player++) {
      const seen = observations.subarray(player * observation.size, player * observation.size + seenSize);
      const order = read(seen, given.subarray(player * ORDER_SIZE), player);
      show(seen, order, views.subarray(player * size, (player + 1) * size));
    }
    return policy(views, actions);
  };
  return Object.assign(control, { intents });
}
