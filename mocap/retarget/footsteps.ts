// Finds when a foot is planted, and how its ankle must move for it to stand still on the ground.
import { clamp, Vec3 } from '../../core/math/index.js';
import { CLIP_FPS } from '../clip.js';
import { span, travel, type Frames } from '../geometry.js';
import { fillGaps, mean, smooth } from '../series.js';
import { BODY_LIMBS, TOES } from './body.js';

/** A planted foot is this near the floor, in m, and slower than this, in m/s, plus a share of the pelvis's. */
const PLANTED_HEIGHT = 0.07;
const PLANTED_SPEED = 0.35;
const PLANTED_SHARE_OF_PELVIS_SPEED = 0.15;
/** A foot hangs almost still for less than this at the top of a hop. */
const MIN_PLANTED_FRAMES = 3;
/** A swinging foot is kept off the ground by this many metres for each m/s of its speed, up to a limit. */
const CLEARANCE_PER_SPEED = 0.008;
const MAX_CLEARANCE = 0.015;
/** With its ankle this many metres above its toes, a foot has left its heel. */
const HEEL_RAISED = 0.03;
/** In metres. A planted foot that slides further than this each way is meant to. */
const MAX_HOLD = 0.04;

export class Footsteps {
  readonly planted: readonly boolean[];
  private readonly speeds: readonly number[];
  /** How far the part of the foot that bears the weight has moved since the frame before. */
  private readonly slides: readonly Vec3[];

  /** `heights` are those of the foot's lowest point. */
  constructor(
    frames: readonly Frames[],
    side: number,
    readonly heights: readonly number[],
    floor: number,
  ) {
    const [ankle, toes] = [BODY_LIMBS.legs[side].lower, TOES[side]];
    const [pelvisSpeeds, ankleSpeeds, toeSpeeds] = [0, ankle, toes].map((body) => speedsOf(frames, body));
    this.speeds = ankleSpeeds.map((speed, at) => Math.min(speed, toeSpeeds[at]));
    const isSlow = (at: number): boolean =>
      this.speeds[at] < PLANTED_SPEED + PLANTED_SHARE_OF_PELVIS_SPEED * pelvisSpeeds[at];
    this.planted = withoutBriefSpells(heights.map((height, at) => height < floor + PLANTED_HEIGHT && isSlow(at)));
    this.slides = frames.map((frame, at) => {
      const bearing = span(frame, toes, ankle).y > HEEL_RAISED ? toes : ankle;
      return travel(frames[Math.max(0, at - 1)], frame, bearing);
    });
  }

  /** How far to move the ankle in each frame, given the height of the ground in each. */
  corrections(ground: readonly number[]): Vec3[] {
    const [x, z] = [this.holds('x'), this.holds('z')];
    return this.lifts(ground).map((lift, at) => new Vec3(x[at], lift, z[at]));
  }

  /** To the ground while it is planted, and clear of it as it swings. */
  private lifts(ground: readonly number[]): number[] {
    const { heights, speeds, planted } = this;
    const toGround = heights.map((height, at) => ground[at] - height);
    const whilePlanted = toGround.map((lift, at) => (planted[at] ? lift : undefined));
    const clearance = (at: number): number =>
      planted[at] ? 0 : Math.min(MAX_CLEARANCE, CLEARANCE_PER_SPEED * speeds[at]);
    const lifts = fillGaps(whilePlanted, 0).map((lift, at) => Math.max(lift, toGround[at] + clearance(at)));
    return smooth(lifts, 1).map((lift, at) => Math.max(lift, toGround[at]));
  }

  /** Back to its mean place in each step. */
  private holds(axis: 'x' | 'z'): number[] {
    const { planted, slides } = this;
    const holds = planted.map((): number | undefined => undefined);
    for (let start = planted.indexOf(true); start >= 0;) {
      const slid = [0];
      for (let at = start + 1; planted[at]; at++) slid.push(slid[slid.length - 1] + slides[at][axis]);
      const middle = mean(slid);
      slid.forEach((distance, step) => (holds[start + step] = clamp(middle - distance, -MAX_HOLD, MAX_HOLD)));
      start = planted.indexOf(true, start + slid.length);
    }
    return smooth(fillGaps(holds, 0), 1);
  }
}

function speedsOf(frames: readonly Frames[], body: number): number[] {
  return frames.map((_, at) => {
    const [before, after] = [Math.max(0, at - 1), Math.min(frames.length - 1, at + 1)];
    return (travel(frames[before], frames[after], body).length() * CLIP_FPS) / Math.max(1, after - before);
  });
}

function withoutBriefSpells(flags: readonly boolean[]): boolean[] {
  const lasts = flags.map((_, at) => flags.slice(at, at + MIN_PLANTED_FRAMES).every(Boolean));
  return flags.map((_, at) => lasts.slice(Math.max(0, at + 1 - MIN_PLANTED_FRAMES), at + 1).some(Boolean));
}
