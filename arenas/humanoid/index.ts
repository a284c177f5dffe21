import type { Game } from '../../agents/games/game.js';
import { humanoidLevels } from './skills/levels.js';

export default {
  versions: {},
  levels: humanoidLevels,
  tasks: {
    track: async () => (await import('./tasks/track.js')).track,
    'get-up': async () => (await import('./tasks/get-up.js')).getUp,
  },
} satisfies Game;
