import type { Game } from '../../agents/games/game.js';

export default {
  versions: {
    'racing-v1': {
      about: 'Time trials and team races between GT cars, after Gran Turismo Sophy',
      knownMatch: 'a0b38ae1d96bd909',
      load: async () => (await import('./rules/arena.js')).racing,
    },
  },
  bots: {
    pursuit: { flat: true, load: async () => (await import('./bots/pursuit.js')).pursuit },
    blocker: { flat: true, load: async () => (await import('./bots/blocker.js')).blocker },
    tourist: { flat: true, load: async () => (await import('./bots/tourist.js')).tourist },
  },
  tasks: {
    'time-trial': async () => (await import('./tasks/tasks.js')).timeTrial,
    race: async () => (await import('./tasks/tasks.js')).race,
  },
  scenarioTasks: ['racing/race'],
  exploiter: { task: 'race', policy: { features: 'pacenotes', hidden: [128, 128], activation: 'relu' } },
} satisfies Game;
