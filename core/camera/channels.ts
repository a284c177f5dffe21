/** The numbers that each channel adds to a pixel. */
export const CHANNELS = {
  colour: ['red', 'green', 'blue'],
  grey: ['grey'],
  depth: ['depth'],
  ids: ['id'],
} as const;
