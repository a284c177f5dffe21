import type { Game } from '../../agents/games/game.js';

export default {
  versions: {
    'football-v1': {
      about: 'As football-v2, but a kick-off stands fallen players up',
      knownMatch: '7de5a8e681c06a57',
      load: async () => (await import('./rules/earlier-versions.js')).footballV1,
    },
    'football-v2': {
      about: 'Football for up to three a side, in slower physics',
      knownMatch: '7de5a8e681c06a57',
      playsAs: 'football-v1',
      load: async () => (await import('./rules/earlier-versions.js')).footballV2,
    },
    'football-v3': {
      about: 'Football between humanoids with 56 motors each',
      knownMatch: '630457dd1264c75e',
      playsAs: 'football-v1',
      load: async () => (await import('./rules/arena.js')).football,
    },
  },
  bots: { playbook: { level: 'drill', load: async () => (await import('./bots/playbook.js')).default } },
  tasks: {
    follow: async () => (await import('./tasks/drills/tasks.js')).follow,
    dribble: async () => (await import('./tasks/drills/tasks.js')).dribble,
    kick: async () => (await import('./tasks/drills/tasks.js')).kick,
    shoot: async () => (await import('./tasks/drills/tasks.js')).shoot,
    scrimmage: async () => (await import('./tasks/scrimmage/scrimmage.js')).scrimmage,
    team: async () => (await import('./tasks/team/team.js')).team,
  },
} satisfies Game;
