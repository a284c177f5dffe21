export * from './hash.js';
export * from './quat.js';
export * from './random.js';
export * from './scalar.js';
export * from './trig.js';
export * from './vec3.js';
