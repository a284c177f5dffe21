/** In the order of their numbers, by which a person's keys choose them too. */
export const DRILLS = ['follow', 'dribble', 'kick', 'shoot'] as const;
export type DrillName = (typeof DRILLS)[number];
