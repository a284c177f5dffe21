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
  exploiter: {
    task: 'score',
    options: { seconds: 40, goals: 1 },
    starts: { faceOff: 1, restart: 1 },
    rewards: { goal: 1, puckAdvance: 0.002, puckClearance: 0.002, approach: 0.0002 },
    loadout: 'light',
    policy: { features: 'overview', hidden: [160, 128, 96], activation: 'relu', levels: { steer: 7 } },
    algorithm: { gamma: 0.993, lambda: 0.9 },
  },
} satisfies Game;
