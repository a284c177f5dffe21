// How the shipped drills move a player in Rapier, in SI units. A pair is a range, from which each case is drawn evenly.

export const RUNNING = {
  /** Each player's own, for one match, so that a policy cannot count on them. */
  topSpeed: [2.9, 3.6],
  acceleration: [2.4, 3.4],
  turnRate: [2.6, 3.8],
  /** In m/s for each metre still to go. */
  gain: 1.3,
  /** The share of its speed that it makes while it still faces away. */
  sideways: 0.25,
  /** How much of a new order's pull it takes up in a second. */
  readiness: 5,
  /** The most by which its pelvis sways about its mean velocity. */
  sway: 0.6,
} as const;

export const STRIKE = {
  /** It strikes a ball this near, and within these angles of the line to the target and of the way that it faces. */
  reach: 0.6,
  offLine: 0.6,
  offFacing: 0.6,
  /** In seconds: from one strike to the next, and how long on average it takes to get a foot there. */
  recovery: 0.6,
  delay: 0.12,
  speed: { dribble: [1.5, 5], kick: [2, 8], shoot: [2, 8] },
  /** In radians. The error is the sum of two draws within this. */
  error: 0.33,
  /** The share of the ball's own velocity that it keeps. */
  carry: 0.3,
} as const;

export const BODY = {
  /** From the middle of a player: where the ball meets a leg, and where it meets another player. */
  legs: 0.24,
  lying: 0.5,
  shoulders: 0.7,
  bounce: 0.3,
  /** Falls a second: for each m/s at which two players meet, and for each m/s of its own speed. */
  fallsInContact: 1.5,
  fallsAlone: 0.003,
  downSeconds: [2.2, 6],
} as const;
