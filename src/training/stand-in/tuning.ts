// The stand-in's springs, in SI units. They were fitted so that four control steps of a tracker end where Rapier's do.

export const TUNING = {
  /** `grip` is the drag on a point that is stuck. `scuff` is the share of a coming pressure that friction counts on. */
  ground: { stiffness: 27_000, damping: 260, grip: 5000, friction: 1.35, scuff: 0.3 },
  legs: { stiffness: 20_000, damping: 90 },
  limit: { stiffness: 5000, damping: 20 },
};

/** Rapier's solver leaves these joints softer than they are set to be, and every joint a little heavier. */
export const MOTOR_SHARES: Readonly<Record<string, number>> = { footrx: 0.87, toesrx: 0.3 };
export const ARMATURE = 0.006;
