// The fits of a ladder. Their time grows with the cube of the field, so they run on a thread of their own.
export { withNashAverages } from '../../tournament/standings.js';
export { bradleyTerry } from '../../tournament/statistics/bradley-terry.js';
