export { chaser } from './chaser.js';
export { random } from './random.js';
export { tactician } from './tactician.js';
