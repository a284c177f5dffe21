import type { Game } from '../../agents/games/game.js';

export default {
  versions: {
    'hockey-v1': {
      about: 'Ice hockey between karts, after SuperTuxKart',
      knownMatch: '8657109965d463b0',
      load: async () => (await import('./rules/arena.js')).hockey,
    },
  },
  bots: {
    chaser: { flat: true, load: async () => (await import('./bots/chaser.js')).chaser },
    random: { flat: true, load: async () => (await import('./bots/random.js')).random },
    tactician: { flat: true, load: async () => (await import('./bots/tactician.js')).tactician },
  },
  tasks: {
    touch: async () => (await import('./tasks/tasks.js')).touch,
    score: async () => (await import('./tasks/tasks.js')).score,
    match: async () => (await import('./tasks/tasks.js')).match,
    keeper: async () => (await import('./tasks/keeper.js')).keeper,
  },
  scenarioTasks: ['hockey/match'],
} satisfies Game;
