// What a player is shown in each drill, in training and in a match alike.
import { clamp, length2, Vec3 } from '../../../core/math/index.js';
import { BASIC_DRILLS, DRILLS, type DrillName } from '../rules/drill-names.js';
import type { Pitch } from '../rules/pitch.js';
import { ROLL, type Moving } from '../rules/ball-path.js';
import { findMeeting, nearestOnPath, NUDGE_AHEAD } from './rolling.js';

/** In the frame of a team that attacks +z. */
export interface Surroundings {
  readonly pitch: Pitch;
  readonly place: Vec3;
  readonly ball: Moving;
  /** The team-mate to pass to, if there is one. */
  readonly mate?: Moving;
}

export interface Cues {
  /** Also the name of its encoder, unless it is `like` another. */
  readonly name: string;
  /** The basic drill whose encoder it shares. */
  readonly like?: (typeof BASIC_DRILLS)[number];
  /** Whether the encoder is shown the ball. */
  readonly heedsBall: boolean;
  /** Where the player is led: to the target, or round behind the ball, to strike it or to nudge it to the target. */
  readonly heads: 'target' | 'strike' | 'nudge';
  /** Whether the player is to face the ball. */
  readonly facesBall?: boolean;
  /** In seconds: the player is shown a moving target's mean velocity over this time to come. Without it, none. */
  readonly foresight?: number;
  /** Sets the target in each step, for a drill that finds its own. `into` holds the one that was given. */
  target?(surroundings: Surroundings, into: Vec3): void;
}

/** In metres: how far inside a post a shot may be aimed, how far out a keeper waits, and how wide a shot still worries it. */
const [INSIDE_POST, KEEPER_OUT, NEAR_MISS] = [0.6, 1.5, 1];
/** In seconds: a pass is aimed where the team-mate will be after `least`, and `aMetre` more for each that the passer has to go. */
const PASS_LEAD = { least: 0.6, aMetre: 0.3, most: 1.5 };

/** In m/s: a ball that will come this fast is waited for. */
const WORTH_WAITING = 2.4;

const vector = new Vec3();

function inTheGoal({ pitch }: Surroundings, into: Vec3): void {
  const widest = Math.max(0, pitch.goal.halfWidth - INSIDE_POST);
  // A target that is nowhere near the goal line says nothing of where to aim.
  into.set(into.z < pitch.halfLength - NEAR_MISS ? 0 : clamp(into.x, -widest, widest), 0, pitch.halfLength);
}

/** Whether the ball, left alone, would cross the own goal line no further than `margin` outside a post. */
export function isGoalBound({ ball: { position, velocity }, pitch }: Surroundings, margin = 0): boolean {
  const share = (pitch.halfLength + position.z) / (-ROLL * velocity.z);
  const wide = Math.abs(position.x + share * ROLL * velocity.x) - pitch.goal.halfWidth;
  return velocity.z < 0 && share < 1 && wide < margin;
}

/** On the line that halves the angle between the posts, as they are seen from the ball. */
export function keepersPlace({ halfLength, goal }: Pitch, ball: Vec3, into: Vec3): Vec3 {
  const toBall = (x: number): Vec3 => vector.set(ball.x - x, 0, ball.z + halfLength);
  // That line meets the goal line where it divides the goal as the distances to the posts stand to each other.
  const [left, right] = [toBall(goal.halfWidth).length(), toBall(-goal.halfWidth).length()];
  const x = (goal.halfWidth * (right - left)) / (right + left);
  return into.set(x, 0, -halfLength).add(vector, Math.min(1, KEEPER_OUT / toBall(x).length()));
}

function aheadOfMate(surroundings: Surroundings, into: Vec3): void {
  const { mate, place, ball } = surroundings;
  if (!mate) return inTheGoal(surroundings, into);
  const seconds = PASS_LEAD.least + PASS_LEAD.aMetre * vector.copy(ball.position).subtract(place).length();
  into.copy(mate.position).add(mate.velocity, Math.min(PASS_LEAD.most, seconds)).y = 0;
}

/** In the ball's path. The slower the ball would be by then, the more the player goes to meet it. */
function whereToReceive({ ball, place }: Surroundings, into: Vec3): void {
  const { position, velocity } = ball;
  nearestOnPath(ball, place, into);
  const speedThere = length2(velocity.x, velocity.z) - length2(into.x - position.x, into.z - position.z) / ROLL;
  findMeeting(ball, place, vector);
  into.add(vector.subtract(into), clamp(WORTH_WAITING - speedThere, 0, 1)).y = 0;
}

const INTERCEPTING = { like: 'follow', heedsBall: true, heads: 'target', facesBall: true } as const;

export const CUES: Readonly<Record<DrillName, Cues>> = {
  follow: { name: 'follow', heedsBall: false, heads: 'target', foresight: 1.5 },
  dribble: { name: 'dribble', heedsBall: true, heads: 'nudge', foresight: NUDGE_AHEAD },
  kick: { name: 'kick', heedsBall: true, heads: 'strike' },
  shoot: { name: 'shoot', heedsBall: true, heads: 'strike', target: inTheGoal },
  receive: { name: 'receive', ...INTERCEPTING, target: whereToReceive },
  keep: {
    name: 'keep',
    ...INTERCEPTING,
    target(surroundings, into) {
      const { pitch, ball, place } = surroundings;
      if (isGoalBound(surroundings, NEAR_MISS)) nearestOnPath(ball, place, into);
      else keepersPlace(pitch, ball.position, into);
    },
  },
  tackle: { name: 'tackle', ...INTERCEPTING, target: ({ ball, place }, into) => findMeeting(ball, place, into) },
  pass: { name: 'pass', like: 'kick', heedsBall: true, heads: 'strike', target: aheadOfMate },
};

/** In metres: how near its target a variant of `follow` begins, and how near the ball it goes on whichever way the player faces. */
const AT_HAND = { target: 3, ball: 2.5, facing: -0.5 };
/** In m/s. A keeper risks its balance only for a ball this fast. */
const SHOT_SPEED = 3.5;

export const isAtTarget = (metres: number): boolean => metres < AT_HAND.target;

/** A player's distances from its target and from the ball, the cosine of the ball's bearing, and the ball's speed. */
export type Standing = Readonly<Record<'toTarget' | 'toBall' | 'facing' | 'ballSpeed', number>>;

/**
 * Receiving, keeping and tackling are skills of the last few metres. A player that is further off, or has its back to the
 * ball, is shown `follow`, as is a keeper until a shot comes.
 */
export function cuesShown(cues: Cues, { toTarget, toBall, facing, ballSpeed }: Standing): Cues {
  if (cues.like !== 'follow' || !cues.facesBall) return cues;
  const isAtHand = isAtTarget(toTarget) && (toBall < AT_HAND.ball || facing > AT_HAND.facing);
  return isAtHand && (cues.name !== 'keep' || ballSpeed > SHOT_SPEED) ? cues : CUES.follow;
}

/** By an order's number. */
export const ORDER_CUES: readonly Cues[] = DRILLS.map((name) => CUES[name]);

export const BASIC_CUES = ORDER_CUES.slice(0, BASIC_DRILLS.length);

/** The name of the encoder that carries a drill out, where each has its own. */
export const encoderOf = ({ name, like }: Cues): string => like ?? name;

export const basicDrillOf = (cues: Cues): number => (BASIC_DRILLS as readonly string[]).indexOf(encoderOf(cues));

/** The target of the order at `at`: its drill's own, or else the one that it gives, kept to the pitch. */
export function targetOf(orders: Float32Array, at: number, surroundings: Surroundings, into: Vec3): Vec3 {
  const { halfWidth, halfLength } = surroundings.pitch;
  into.set(clamp(orders[at + 1], -halfWidth, halfWidth), 0, clamp(orders[at + 2], -halfLength, halfLength));
  ORDER_CUES[orders[at]].target?.(surroundings, into);
  return into;
}
