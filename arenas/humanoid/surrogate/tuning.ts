// The stand-in's springs and dampers, in SI units. They were fitted so that four control steps of a tracker end as near
// as they can to where Rapier's do.

export const GROUND = {
  stiffness: 27_000,
  damping: 260,
  /** The drag on a point that is stuck. */
  grip: 5000,
  /** It is above Rapier's, since it acts a substep late. */
  friction: 1.35,
  /** The share of a landing's first pressure that friction counts on. */
  scuff: 0.3,
} as const;

/** Without a most, two feet that meet at full swing can blow the solver up. */
export const LIMBS = { stiffness: 20_000, damping: 90, mostForce: 1500 } as const;
export const LIMIT = { stiffness: 5000, damping: 20 } as const;

/** Rapier's solver leaves these joints softer than they are set to be, and every joint a little heavier. */
export const MOTOR_SHARES: Readonly<Record<string, number>> = { footrx: 0.87, toesrx: 0.3 };
export const ARMATURE = 0.006;

export const BALL = {
  /** The share of its closing speed with which it leaves a limb, which gives way, and the ground. */
  limbBounce: 0.35,
  groundBounce: 0.5,
  /** It does not bounce from a slower landing. */
  leastBounce: 1,
  topSpin: 47,
  /** No leg closes in by more in a substep. */
  margin: 0.15,
} as const;
