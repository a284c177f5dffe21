/** A latent is in standard deviations of its prior, and no further out than this. */
export const LATENT_LIMIT = 4;
export const LATENT_SIZE = 16;
