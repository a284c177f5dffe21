import { isStanding } from '../../../core/bodies/humanoid/footing.js';
import { FRAMES_SIZE } from '../../../core/bodies/humanoid/kinematics.js';
import { CONTROL_SECONDS } from '../../../core/bodies/humanoid/rig.js';
import { BODIES, bodyIndex } from '../../../core/bodies/humanoid/skeleton.js';
import { length2, Vec3 } from '../../../core/math/index.js';
import { POSE_SIZE } from '../../../core/scene.js';
import { bodyError, positionGap, type Tracking } from './gaps.js';

const TOES = ['ltoes', 'rtoes'].map(bodyIndex);
/** Jerk is a third difference, so it needs this many earlier positions. */
const HISTORY = 3;
const STEP_CUBED = CONTROL_SECONDS * CONTROL_SECONDS * CONTROL_SECONDS;

const vector = new Vec3();
const past = new Vec3();

/** What the last step did, and sums over all of them. */
export class Gauges {
  /** Plain data, for snapshots. */
  readonly state = {
    /** The mean body position error relative to the root, and the root's distance from its reference, in m. */
    error: 0,
    rootError: 0,
    /** The speed over the ground of toes that stayed on it through the step, summed, in m/s. */
    slip: 0,
    /** The mean over the bodies, in m/s³. */
    jerk: 0,
    /** For how many steps on end it has been standing. */
    standingSteps: 0,
    sums: { error: 0, rootError: 0, slip: 0, plantedToes: 0, jerk: 0, jerkSteps: 0, distance: 0 },
    wasPlanted: TOES.map(() => false),
  };
  /** The bodies' frames at each of the last steps, latest first. */
  readonly history = new Float64Array(HISTORY * FRAMES_SIZE);

  /** Call it at the start, and after each step. */
  read(game: Tracking): void {
    const { state } = this;
    if (game.steps > 0) this.measureStep(game);
    if (game.steps >= HISTORY) this.measureJerk(game);
    for (let side = 0; side < TOES.length; side++) state.wasPlanted[side] = game.body.touchesGround(TOES[side]);
    this.history.copyWithin(FRAMES_SIZE, 0).set(game.body.frames);
  }

  private measureStep(game: Tracking): void {
    const { state } = this;
    const { sums } = state;
    sums.error += state.error = bodyError(game);
    sums.rootError += state.rootError = positionGap(game, vector).length();
    sums.distance += this.travelOf(game, 0);
    state.standingSteps = isStanding(game.body) ? state.standingSteps + 1 : 0;
    state.slip = 0;
    for (let side = 0; side < TOES.length; side++) {
      if (!state.wasPlanted[side] || !game.body.touchesGround(TOES[side])) continue;
      state.slip += this.travelOf(game, TOES[side]) / CONTROL_SECONDS;
      sums.plantedToes++;
    }
    sums.slip += state.slip;
  }

  private measureJerk({ body }: Tracking): void {
    const { state } = this;
    const { history } = this;
    let sum = 0;
    for (let at = 0; at < FRAMES_SIZE; at += POSE_SIZE) {
      vector.load(body.frames, at).add(past.load(history, at), -3);
      vector.add(past.load(history, FRAMES_SIZE + at), 3).subtract(past.load(history, 2 * FRAMES_SIZE + at));
      sum += vector.length();
    }
    state.sums.jerk += state.jerk = sum / BODIES.length / STEP_CUBED;
    state.sums.jerkSteps++;
  }

  /** Over the ground, in the last step. */
  private travelOf({ body }: Tracking, part: number): number {
    vector.load(body.frames, part * POSE_SIZE).subtract(past.load(this.history, part * POSE_SIZE));
    return length2(vector.x, vector.z);
  }
}
