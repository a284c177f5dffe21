export { hunter } from './hunter.js';
