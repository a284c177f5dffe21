import type { Task } from './task.js';

/** The shipped tasks, loaded on demand. */
export const TASKS: Readonly<Record<string, () => Promise<Task>>> = {
  'hockey/touch': async () => (await import('../../arenas/hockey/tasks/tasks.js')).touch,
  'hockey/score': async () => (await import('../../arenas/hockey/tasks/tasks.js')).score,
  'hockey/match': async () => (await import('../../arenas/hockey/tasks/tasks.js')).match,
  'hockey/keeper': async () => (await import('../../arenas/hockey/tasks/keeper.js')).keeper,
  'battle/gallery': async () => (await import('../../arenas/battle/tasks/tasks.js')).gallery,
  'battle/gathering': async () => (await import('../../arenas/battle/tasks/tasks.js')).gathering,
  'battle/fight': async () => (await import('../../arenas/battle/tasks/tasks.js')).fight,
  'terrain/run': async () => (await import('../../arenas/terrain/tasks/tasks.js')).run,
  'terrain/stairs': async () => (await import('../../arenas/terrain/tasks/tasks.js')).stairs,
  'maze/play': async () => (await import('../../arenas/maze/tasks/play.js')).play,
  'racing/time-trial': async () => (await import('../../arenas/racing/tasks/tasks.js')).timeTrial,
  'racing/race': async () => (await import('../../arenas/racing/tasks/tasks.js')).race,
  'football/follow': async () => (await import('../../arenas/football/tasks/drills/tasks.js')).follow,
  'football/dribble': async () => (await import('../../arenas/football/tasks/drills/tasks.js')).dribble,
  'football/kick': async () => (await import('../../arenas/football/tasks/drills/tasks.js')).kick,
  'football/shoot': async () => (await import('../../arenas/football/tasks/drills/tasks.js')).shoot,
  'football/scrimmage': async () => (await import('../../arenas/football/tasks/scrimmage/scrimmage.js')).scrimmage,
  'football/team': async () => (await import('../../arenas/football/tasks/team/team.js')).team,
  'humanoid/track': async () => (await import('../../arenas/humanoid/tasks/track.js')).track,
  'humanoid/get-up': async () => (await import('../../arenas/humanoid/tasks/get-up.js')).getUp,
};
