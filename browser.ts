// What "touchline" is to a user's game in a report's page.
export { defineGame } from './agents/games/game.js';
export * from './core/index.js';
export { defineTask } from './training/tasks/task.js';
