import { frameOf, viewOf } from '../../server/match/frames.js';
import { lockstep } from '../../server/match/pace.js';
import type { Recording } from '../../server/wire.js';
import { openTask } from '../tasks/open-task.js';
import { Environment, studentsIn } from './environment.js';
import type { EvaluationRequest } from './evaluate.js';
import { loadSquad } from './squad.js';

/** One episode of a task, for the spectator. With no `against`, the agent plays every side. */
export async function film(
  { agent, against, seed = 0, ...request }: EvaluationRequest,
  name = agent,
): Promise<Recording> {
  const open = await openTask(request);
  const [seat] = open.seats;
  const teacher = await loadSquad(agent, seat);
  const opponent = against === undefined ? undefined : await loadSquad(against, seat);
  const rows = studentsIn(open.seats, !opponent);
  const [expertActions, rewards] = [new Float32Array(rows * seat.action.size), new Float32Array(rows)];
  const environment = new Environment(open, { teacher, opponent, teacherPlays: true }, expertActions);
  try {
    await environment.begin(seed);
    const { game, episode } = environment;
    const names = open.seats.map(({ team }) =>
      episode.students.some((student) => student.team === team) ? name : against!,
    );
    const view = viewOf(open.arena, { options: open.options, seed }, names.length > 1 ? names : []);
    const frames = [frameOf(view, game, 0, [])];
    const pace = lockstep();
    do {
      await Promise.all([teacher.act(), opponent?.act(), pace([])]);
      await environment.step(expertActions, 0);
      frames.push(frameOf(view, game, frames.length, game.events));
    } while (!episode.settle(rewards, 0));
    return { view, frames };
  } finally {
    await environment.end();
  }
}
