export { pursuit } from './pursuit.js';
export { tourist } from './tourist.js';
