import type { Game } from '../../agents/games/game.js';

export default {
  versions: {},
  tasks: {
    track: async () => (await import('./tasks/track.js')).track,
    'get-up': async () => (await import('./tasks/get-up.js')).getUp,
  },
} satisfies Game;
