export { pursuit } from './pursuit.js';
