// A manifest, which gives the game of coin-chase.js a control level, a bot and a task. Keep the two files side by side.
//   touchline match coin-game.js greedy random
//   touchline eval coin-game.js/collect greedy
import { defineGame } from 'touchline';

/** In seconds, and in m/s. */
const [STEP_SECONDS, SPEED] = [0.1, 5];

const heading = { name: 'heading', about: 'Which way to run', discrete: true, min: 0, max: 3 };
const COMPASS = { east: [1, 0], west: [-1, 0], south: [0, 1], north: [0, -1] };

/** Runs the given way, and stops once the runner is level with the coin. A side has one player, who sees the coin first. */
const runToLevel = () => (observations, given, actions) => {
  Object.values(COMPASS)[given[0]].forEach((sign, axis) => {
    actions[axis] = sign * Math.max(0, (sign * observations[axis]) / (SPEED * STEP_SECONDS));
  });
};

/** Closes the longer of the two gaps to the coin. */
const greedy = () => ({
  act: (runners) =>
    runners.map(({ coin: [x, z] }) => {
      if (Math.abs(x) > Math.abs(z)) return { heading: x > 0 ? 'east' : 'west' };
      return { heading: z > 0 ? 'south' : 'north' };
    }),
});

/** At a level, `play` is the arena's own simulation. */
const collect = {
  about: 'Collect coins by choosing which way to run',
  level: 'compass',
  rewards: { coins: { changeIn: ({ play }, player, team) => play.score[team] } },
  defaults: { rewards: { coins: 1 }, options: { seconds: 10 } },
  terminated: () => false,
  metrics: ({ play }, team) => play.stats(team),
};

export default defineGame({
  versions: { 'coin-chase-v1': { load: async () => (await import('./coin-chase.js')).default } },
  levels: {
    compass: { action: () => [{ ...heading, choices: Object.keys(COMPASS) }], period: 3, load: () => runToLevel },
  },
  bots: { greedy: { level: 'compass', load: () => greedy } },
  tasks: { collect: () => collect },
  scenarioTasks: ['coin-chase/collect'],
});
