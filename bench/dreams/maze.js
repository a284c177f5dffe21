// node bench/dreams/maze.js SEED GAME...
// Whether each learned maze keeps its walls, and moves as it is told.
import { loadArena } from '../../dist/index.js';
import { comeBackHome, obedience } from './walls.js';

const [WALKS, GAMES, STEPS] = [100, 50, 50];

const mean = (values) => Number((values.reduce((sum, value) => sum + value, 0) / values.length).toFixed(3));
const obeyed = (verdicts) => mean(verdicts.map((verdict) => Number(verdict.obeyed)));

const [seed, ...sources] = process.argv.slice(2);
const table = {};
for (const source of sources) {
  const arena = await loadArena(source);
  const options = arena.options.parse({});
  const [errors, verdicts] = [[], []];
  for (let walk = 0; walk < WALKS; walk++) errors.push(await comeBackHome(arena, options, Number(seed) + walk));
  for (let game = 0; game < GAMES; game++)
    verdicts.push(...(await obedience(arena, options, Number(seed) + game, STEPS)));
  table[source] = {
    'error at home': mean(errors),
    'home exactly': mean(errors.map((error) => Number(error === 0))),
    obeys: obeyed(verdicts),
    'when free': obeyed(verdicts.filter(({ isMove }) => isMove)),
    'when blocked or told to stay': obeyed(verdicts.filter(({ isMove }) => !isMove)),
  };
}
console.table(table);
