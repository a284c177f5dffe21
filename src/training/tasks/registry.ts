import type { Task } from './task.js';

/** The shipped tasks, loaded on demand. */
export const TASKS: Readonly<Record<string, () => Promise<Task>>> = {
  'hockey/touch': async () => (await import('./hockey/tasks.js')).touch,
  'hockey/score': async () => (await import('./hockey/tasks.js')).score,
  'hockey/match': async () => (await import('./hockey/tasks.js')).match,
  'hockey/keeper': async () => (await import('./hockey/keeper.js')).keeper,
  'battle/gallery': async () => (await import('./battle/tasks.js')).gallery,
  'battle/gathering': async () => (await import('./battle/tasks.js')).gathering,
  'battle/fight': async () => (await import('./battle/tasks.js')).fight,
  'terrain/run': async () => (await import('./terrain/tasks.js')).run,
  'terrain/stairs': async () => (await import('./terrain/tasks.js')).stairs,
  'maze/play': async () => (await import('./maze/play.js')).play,
  'racing/time-trial': async () => (await import('./racing/tasks.js')).timeTrial,
  'racing/race': async () => (await import('./racing/tasks.js')).race,
  'football/follow': async () => (await import('./football/tasks.js')).follow,
  'football/dribble': async () => (await import('./football/tasks.js')).dribble,
  'football/kick': async () => (await import('./football/tasks.js')).kick,
  'football/shoot': async () => (await import('./football/tasks.js')).shoot,
  'football/scrimmage': async () => (await import('./scrimmage/scrimmage.js')).scrimmage,
  'football/team': async () => (await import('./team/team.js')).team,
  'humanoid/track': async () => (await import('./humanoid/track.js')).track,
  'humanoid/get-up': async () => (await import('./humanoid/get-up.js')).getUp,
};
