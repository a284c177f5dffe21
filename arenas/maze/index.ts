import type { Game } from '../../agents/games/game.js';

export default {
  versions: {
    'maze-v1': {
      about: 'Eat the food in a maze that is seen through a small window, and keep away from the ghosts',
      knownMatch: 'd277e984553023c5',
      load: async () => (await import('./rules/arena.js')).maze,
    },
  },
  tasks: {
    play: async () => (await import('./tasks/play.js')).play,
  },
} satisfies Game;
