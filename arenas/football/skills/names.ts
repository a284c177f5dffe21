export { DRILLS } from '../rules/drill-names.js';

/** They change whenever the body, the ball or their physics does. */
export const DRILL_ID = 'drill-v1';
export const SCRIMMAGE_ID = 'scrimmage-v1';
