/** In m/s. A ball this fast has all the pace that a kick needs. */
export const ENOUGH_PACE = 7;
/** In metres: how far a ball rolls for each m/s. */
export const ROLL = 1.8;
