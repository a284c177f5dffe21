// The entry point `touchline/football`. It is apart from `touchline`, since it loads physics and TensorFlow.js.
export { footballOptions } from './rules/options.js';
export { FootballSimulation } from './rules/simulation.js';
export { defineDrill } from './tasks/drills/define-drill.js';
export type { Drill } from './tasks/drills/drill.js';
export type { DrillGame } from './tasks/drills/game.js';
export type { FootballGame } from './tasks/game.js';
export { nearestOnPath } from './skills/rolling.js';
export { anyWay, inPlay, stand, standFacing, standOff, wander, withShoves } from './tasks/drills/starts.js';
