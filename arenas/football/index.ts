import type { Game } from '../../agents/games/game.js';
import type { Task } from '../../training/tasks/task.js';
import { humanoidLevels } from '../humanoid/skills/levels.js';
import { orderFields, STEPS_PER_ORDER } from './skills/orders.js';
import type { Drill } from './tasks/drills/drill.js';

const drillTask = async (drill: Drill): Promise<Task> =>
  (await import('./tasks/drills/define-drill.js')).defineDrill(drill);

const FIRST_LAYERS = { drills: 'drill/drills' };

export default {
  versions: {
    'football-v1': {
      about: 'As football-v2, but a kick-off stands fallen players up',
      knownMatch: '7de5a8e681c06a57',
      layers: FIRST_LAYERS,
      load: async () => (await import('./rules/earlier-versions.js')).footballV1,
    },
    'football-v2': {
      about: 'Football for up to three a side, in slower physics',
      knownMatch: '7de5a8e681c06a57',
      layers: FIRST_LAYERS,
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
  bots: {
    playbook: { level: 'drill', revision: 2, load: async () => (await import('./bots/playbook.js')).default },
    swarm: { level: 'drill', load: async () => (await import('./bots/swarm.js')).default },
  },
  levels: {
    ...humanoidLevels,
    /** A bot gives each player an order, and a build of drills carries it out through the motor decoder. */
    drill: {
      action: (options) => (options.control === 'torque' ? undefined : orderFields(options)),
      period: STEPS_PER_ORDER,
      layers: { drills: 'drill/skills' },
      holdsLayers: true,
      load: async () => (await import('./skills/load-drills.js')).loadDrillController,
    },
  },
  tasks: {
    follow: async () => drillTask((await import('./tasks/drills/follow.js')).follow),
    dribble: async () => drillTask((await import('./tasks/drills/dribble.js')).dribble),
    kick: async () => drillTask((await import('./tasks/drills/kick.js')).kick),
    shoot: async () => drillTask((await import('./tasks/drills/shoot.js')).shoot),
    keep: async () => drillTask((await import('./tasks/drills/keep.js')).keep),
    receive: async () => drillTask((await import('./tasks/drills/receive.js')).receive),
    pass: async () => drillTask((await import('./tasks/drills/pass.js')).pass),
    tackle: async () => drillTask((await import('./tasks/drills/tackle.js')).tackle),
    'first-time': async () => drillTask((await import('./tasks/drills/first-time.js')).firstTime),
    weave: async () => drillTask((await import('./tasks/drills/weave.js')).weave),
    handover: async () => drillTask((await import('./tasks/drills/handover.js')).handover),
    scrimmage: async () => (await import('./tasks/scrimmage/scrimmage.js')).scrimmage,
    team: async () => (await import('./tasks/team/team.js')).team,
  },
  scenarioTasks: ['football', 'football/team'],
  exploiter: { task: 'team', policy: { features: 'tactics', hidden: [128, 128] }, environments: 24, steps: '200k' },
} satisfies Game;
