import type { Game } from '../../agents/games/game.js';

export default {
  versions: {
    'terrain-v1': {
      about: 'Four-legged spiders run in a given direction, over hills and boulders or up stairs',
      knownMatch: 'aabe368b9542aeee',
      load: async () => (await import('./rules/arena.js')).terrain,
    },
  },
  bots: {
    trotter: { flat: true, load: async () => (await import('./bots/trotter.js')).trotter },
  },
  tasks: {
    run: async () => (await import('./tasks/tasks.js')).run,
    stairs: async () => (await import('./tasks/tasks.js')).stairs,
  },
} satisfies Game;
