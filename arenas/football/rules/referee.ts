// Who is on the ground, and where players stand when the referee places them.
import { isDown, isStanding } from '../../../core/bodies/humanoid/footing.js';
import { headingOf } from '../../../core/bodies/humanoid/heading.js';
import { standingPose } from '../../../core/bodies/humanoid/poses.js';
import { stepsIn } from '../../../core/bodies/humanoid/rig.js';
import { atan2, clamp, cos, length2, sin, Vec3, type Random } from '../../../core/math/index.js';
import { POSE_SIZE } from '../../../core/scene.js';
import type { Footballer } from './field.js';
import type { Place } from './formations.js';
import { attackSign, type Pitch } from './pitch.js';

const STEPS_TO_GET_UP = stepsIn(1);

/** Follows one player through falling and getting up. */
export class Footing {
  readonly state = { fallen: false, stepsOnGround: 0, stepsStanding: 0 };

  /** Call after so many control steps. Physics that has no bodies says itself whether the player has `fallen`. */
  follow(humanoid: Pick<Footballer, 'frames'>, steps = 1, fallen?: boolean): 'fall' | 'getUp' | undefined {
    const { state } = this;
    if (!state.fallen) {
      state.fallen = fallen ?? isDown(humanoid);
      return state.fallen ? 'fall' : undefined;
    }
    if (fallen ?? !isStanding(humanoid)) {
      state.stepsOnGround += steps;
      state.stepsStanding = 0;
    } else if (fallen === false || ++state.stepsStanding > STEPS_TO_GET_UP) {
      this.reset(false);
      return 'getUp';
    }
    return undefined;
  }

  reset(fallen: boolean): void {
    Object.assign(this.state, { fallen, stepsOnGround: 0, stepsStanding: 0 });
  }
}

const SCATTER = { metres: 0.4, radians: 0.3 };

export function kickOffPose(pitch: Pitch, team: number, [across, back]: Place, random: Random): Float64Array {
  const scatter = (most: number): number => random.between(-most, most);
  const x = attackSign(team) * across * pitch.halfWidth + scatter(SCATTER.metres);
  const z = -attackSign(team) * back * pitch.halfLength + scatter(SCATTER.metres);
  return standingPose(x, z, atan2(-x, -z) + scatter(SCATTER.radians));
}

/** The room that a player is given, from its pelvis to any part of another, the ball or a line. */
const CLEARANCE = 0.7;
const GOLDEN_ANGLE = 2.39996;
const SEARCH_PACE = 0.25;

function isClear(x: number, z: number, others: readonly Footballer[], ball: Vec3): boolean {
  for (const { frames } of others) {
    for (let at = 0; at < frames.length; at += POSE_SIZE) {
      if (length2(frames[at] - x, frames[at + 2] - z) < CLEARANCE) return false;
    }
  }
  return length2(ball.x - x, ball.z - z) >= CLEARANCE;
}

/** Standing on the nearest free spot of the pitch, found along a spiral. */
export function helpedUpPose(
  { pose }: Footballer,
  others: readonly Footballer[],
  ball: Vec3,
  pitch: Pitch,
): Float64Array {
  const forward = headingOf(pose, new Vec3());
  const heading = atan2(forward.x, forward.z);
  const within = (value: number, half: number): number => clamp(value, CLEARANCE - half, half - CLEARANCE);
  for (let attempt = 0; ; attempt++) {
    const [distance, angle] = [SEARCH_PACE * Math.sqrt(attempt), heading + GOLDEN_ANGLE * attempt];
    const x = within(pose[0] + distance * sin(angle), pitch.halfWidth);
    const z = within(pose[2] + distance * cos(angle), pitch.halfLength);
    if (isClear(x, z, others, ball)) return standingPose(x, z, heading);
  }
}
