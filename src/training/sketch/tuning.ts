// How the shipped drills move a player, in SI units. A pair is a range, from which each case is drawn evenly.
// Running and lining up were fitted to the paths of drills, and contact to the falls and touches of whole matches.

export const RUNNING = {
  /** Each player's own, for one match, so that a policy cannot count on them. */
  topSpeed: [2.5, 3.1],
  acceleration: [1.5, 2.1],
  turnRate: [5, 7],
  /** In m/s for each metre still to go, to a place and to the ball. */
  gain: 0.85,
  withBall: 1.15,
  /** How much faster than the ball it runs through it. */
  drive: 1.15,
  /** The share of its speed that it makes while it still faces away. */
  sideways: 0.17,
  /** How much of a new order's pull it takes up in a second. */
  readiness: 3.1,
  /** The most by which its pelvis sways about its mean velocity. */
  sway: 0.6,
} as const;

export const STRIKE = {
  /** It strikes a ball this near, and within this angle of the line to the target and of the way that it faces. */
  reach: 0.8,
  offLine: 0.78,
  /** In seconds: from one strike to the next, and how long on average it takes to get a foot there. */
  recovery: 0.8,
  delay: 0.12,
  /** The chance of a clean strike at a ball that is still, and the ball's speed that halves it and doubles `delay`. */
  clean: 0.75,
  halvedAt: 1,
  /** The error, in radians, is the sum of two draws within this. */
  outcomes: {
    kick: { speed: [4.3, 8.2], error: 0.24 },
    dribble: { speed: [1.3, 4.2], error: 0.45 },
    mishit: { speed: [0.5, 3.2], error: 1 },
  },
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
  fallsInContact: 1,
  fallsAlone: 0.004,
  /** More of those for each (m/s)² by which its order swerves, and the chance for each m/s as its drill changes. */
  fallsSwerving: 0.006,
  fallsSwitching: 0.028,
  downSeconds: [2.2, 6],
} as const;
