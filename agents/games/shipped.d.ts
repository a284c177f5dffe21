// package.json points "#games" at arenas/index.ts. This layer knows only that it exports manifests.
import type { Game } from './game.js';

declare const first: Game;
export default first;
