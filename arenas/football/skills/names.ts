export const DRILLS = ['follow', 'dribble', 'kick', 'shoot'] as const;
export type DrillName = (typeof DRILLS)[number];

/** In seconds: a player is shown a moving target's mean velocity over this time to come, and so where it will be. */
export const FORESIGHT = { follow: 1.5, dribble: 2.5, kick: 1, shoot: 1 } as const;

/** They change whenever the body, the ball or their physics does. */
export const DRILL_ID = 'drill-v1';
export const SCRIMMAGE_ID = 'scrimmage-v1';
