// The learned maze: one game as a person gets it, and many at once as a trainer does.
import { loadArena, VectorEnvironment } from '../../dist/index.js';
import { rates } from '../measure.js';

const MOVES = 5;

async function oneGame() {
  const arena = await loadArena('maze-dream');
  const options = arena.options.parse({});
  let [game, steps] = [undefined, 0];
  return async () => {
    if (!game || game.finished) game = arena.create({ options, seed: steps });
    await game.step(Float32Array.of(steps++ % MOVES));
    game.screens();
    return 1;
  };
}

async function manyGames(environments) {
  const games = await VectorEnvironment.open({ task: 'maze-dream', environments });
  let steps = 0;
  return async () => (await games.step(new Float32Array(environments).fill(steps++ % MOVES)), environments);
}

export default async function* dream() {
  const [alone, together] = await rates([await oneGame(), await manyGames(64)]);
  yield { name: 'maze-dream beside the real maze, one core', value: alone, unit: 'frames/s' };
  yield { name: '64 games of maze-dream, one core', value: together, unit: 'frames/s' };
}
