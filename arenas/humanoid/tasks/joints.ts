import { JOINTS } from '../../../core/bodies/humanoid/skeleton.js';

const jointsOf = (parts: RegExp): number[] => JOINTS.filter(({ name }) => parts.test(name)).map(({ index }) => index);

/** Those that follow the reference. The neck, collarbones and hands stay at ease, and take up none of the latent. */
export const FOLLOWING = jointsOf(/femur|tibia|foot|toes|back|thorax|humerus|radius/);

/** Those that an expert corrects. It learns faster for having few. */
export const BALANCING = jointsOf(/femur|tibia|foot|lowerback/);
