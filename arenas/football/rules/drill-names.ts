/** Those that every build of drills has learned. */
export const BASIC_DRILLS = ['follow', 'dribble', 'kick', 'shoot'] as const;
/** Each is a variant of a basic drill, which a build that never learned it carries out in its place. */
export const VARIANTS = ['receive', 'keep', 'tackle', 'pass'] as const;

/** In the order of their numbers, by which a person's keys choose them too. */
export const DRILLS = [...BASIC_DRILLS, ...VARIANTS] as const;
export type DrillName = (typeof DRILLS)[number];
