// The shipped games, each by the name of its folder.
export { default as battle } from './battle/index.js';
export { default as football } from './football/index.js';
export { default as hockey } from './hockey/index.js';
export { default as humanoid } from './humanoid/index.js';
export { default as maze } from './maze/index.js';
export { default as racing } from './racing/index.js';
export { default as terrain } from './terrain/index.js';

/** It leads every listing, and is the one that a new bot plays unless told otherwise. */
export { default } from './hockey/index.js';
