export const DRILLS = ['follow', 'dribble', 'kick', 'shoot'] as const;
export type DrillName = (typeof DRILLS)[number];

/** They change whenever the body, the ball or their physics does. */
export const DRILL_ID = 'drill-v1';
export const SCRIMMAGE_ID = 'scrimmage-v1';
