// The entry point `touchline/humanoid`. It is apart from `touchline`, since it loads physics.
export type { Humanoid } from './humanoid.js';
export { MOTION, motionBetween, standingPose } from './poses.js';
export { observeBody } from './proprioception.js';
export { BODIES, bodyIndex, jointIndex, JOINTS, POSE } from './skeleton.js';
export { Turf } from './turf.js';
