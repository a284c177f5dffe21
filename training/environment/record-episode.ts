import { resolveAgent } from '../../agents/resolve.js';
import { frameOf, viewOf } from '../../server/match/frames.js';
import { lockstep } from '../../server/match/pace.js';
import { ReplayRecorder } from '../../server/match/recorder.js';
import { encodeReplay } from '../../server/match/replay.js';
import { recordsOf, StintRecorder } from '../../server/match/stint-recorder.js';
import type { Recording } from '../../server/wire.js';
import { openTask } from '../tasks/open-task.js';
import { Environment, studentsIn } from './environment.js';
import { episodeOf } from './episode-replay.js';
import type { EvaluationRequest } from './evaluate.js';
import { loadBatchedAgent, type RecorderFor } from './batched-agent.js';

export interface PlayedEpisode {
  /** For the spectator. */
  readonly recording: Recording;
  /** The bytes of a replay file. */
  readonly replay: Uint8Array;
}

/** One episode of a task. With no `against`, the agent plays every side. */
export async function recordEpisode(
  { agent, against, seed = 0, ...request }: EvaluationRequest,
  name = agent,
): Promise<PlayedEpisode> {
  const open = await openTask(request);
  const { arena, options, seats } = open;
  const [seat] = seats;
  const stints: StintRecorder[] = [];
  let steps = 0;
  const recorderFor: RecorderFor = (bot, { seat, firstPlayer }) => {
    stints.push(new StintRecorder(bot.label === agent ? { ...bot, label: name } : bot, seat, firstPlayer, () => steps));
    return stints.at(-1)!;
  };
  const teacher = await loadBatchedAgent(agent, seat, recorderFor);
  const opponent = against === undefined ? undefined : await loadBatchedAgent(against, seat, recorderFor);
  const rows = studentsIn(seats, !opponent);
  const [expertActions, rewards] = [new Float32Array(rows * seat.action.size), new Float32Array(rows)];
  const environment = new Environment(open, { teacher, opponent, teacherPlays: true }, expertActions);
  try {
    await environment.begin(seed);
    const { game, episode, setup } = environment;
    const isAgents = seats.map(({ team }) => !opponent || episode.students.some((student) => student.team === team));
    const names = isAgents.map((is) => (is ? name : against!));
    const view = viewOf(arena, { options, seed }, names.length > 1 ? names : []);
    const frames = [frameOf(view, game, 0, [])];
    const recorder = new ReplayRecorder(game, arena.rules(options));
    const pace = lockstep();
    do {
      await Promise.all([teacher.act(), opponent?.act(), pace([])]);
      await recorder.record(environment.actionsWith(expertActions, 0));
      steps = recorder.steps;
      frames.push(frameOf(view, game, frames.length, game.events));
    } while (!episode.settle(rewards, 0));

    const specs = await Promise.all(isAgents.map((is) => resolveAgent(is ? agent : against!, seat)));
    const teams = specs.map(({ hash }, team) => ({ agent: names[team], hash, status: 'ok' as const }));
    const replay = { ...recorder.replayOf(arena.id, setup, teams), ...recordsOf(stints) };
    return { recording: { view, frames }, replay: encodeReplay({ ...replay, episode: episodeOf(open, setup, specs) }) };
  } finally {
    await environment.end();
  }
}
