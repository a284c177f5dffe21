import type { Game } from '../../agents/games/game.js';

export default {
  versions: {
    'battle-v1': {
      about: "Hockey's karts in a walled yard, with bowling balls, gift boxes and health",
      knownMatch: '9140e9d5febcc889',
      load: async () => (await import('./rules/arena.js')).battle,
    },
  },
  bots: {
    hunter: { flat: true, load: async () => (await import('./bots/hunter.js')).hunter },
  },
  tasks: {
    gallery: async () => (await import('./tasks/tasks.js')).gallery,
    gathering: async () => (await import('./tasks/tasks.js')).gathering,
    fight: async () => (await import('./tasks/tasks.js')).fight,
  },
  exploiter: { task: 'fight' },
} satisfies Game;
