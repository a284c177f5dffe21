/** Other spellings of a stage's `from`, which also say what is taken over. Only a task whose features allow that accepts one. */
export const FROM_KEYS = ['decoder', 'encoders'] as const;
export type FromKey = (typeof FROM_KEYS)[number];

export const withFrom = ({ decoder, encoders, ...stage }: Record<string, unknown>): Record<string, unknown> =>
  (decoder ?? encoders) === undefined ? stage : { ...stage, from: decoder ?? encoders };
