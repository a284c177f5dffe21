import type { Command } from 'commander';
import type { Address } from '../server/rooms/listen.js';
import type { EvaluationRequest } from '../training/environment/evaluate.js';
import type { PlayedEpisode } from '../training/environment/record-episode.js';
import { addAddressFlags, optionsOf, repeated, scenarioFlag, seedFlag, setFlag, wholeNumber } from './flags.js';
import { recordingPage, serveUntilInterrupted, startServer } from './hosting.js';
import { replaySaver } from './match.js';
import { notify, report, table } from './output.js';
import { withProgress } from './progress.js';

const MAX_WATCHED = 100;

interface EvalFlags extends Address {
  scenario?: string;
  replay?: string;
  watch?: boolean;
  episodes?: number;
  against?: string;
  start?: string[];
  seed: number;
  set: Record<string, unknown>;
}

export function addEval(program: Command): void {
  const command = program
    .command('eval')
    .description('measure any agent on a training task')
    .argument('<task>', 'a shipped task, a module that exports one, a scenario, or an arena for whole matches')
    .argument('<agent>')
    .option('--episodes <n>', 'how many to play (default: 100)', wholeNumber(1, 1_000_000))
    .option('--against <agent>', 'who plays the other side (default: idle)')
    .option('--start <name>', "one of the task's start states, or a scenario; repeat to mix them", repeated)
    .addOption(seedFlag())
    .addOption(setFlag('set an option of the task; repeat for more'))
    .addOption(scenarioFlag())
    .option('--replay <file>', 'save the replay of the first episode')
    .option('--watch', 'then show the episodes in a browser')
    .action(measure);
  addAddressFlags(command);
}

async function measure(task: string, agent: string, flags: EvalFlags): Promise<void> {
  const { evaluate, DEFAULT_EPISODES } = await import('../training/environment/evaluate.js');
  const { episodes = DEFAULT_EPISODES, against, seed } = flags;
  const saveReplay = await replaySaver(flags.replay);
  const starts = flags.start && Object.fromEntries(flags.start.map((name) => [name, 1]));
  const request = { task, agent, against, episodes, seed, options: optionsOf(flags), starts };
  const evaluation = await withProgress('episodes', episodes, (advance) => evaluate(request, advance));
  evaluation.notes.forEach(notify);
  const rows = Object.entries(evaluation.metrics).map(([name, mean]) => [name, mean.toFixed(3)]);
  report({ task, agent, ...evaluation }, () => table([[task, `mean of ${episodes}`], ...rows]));
  if (flags.replay !== undefined) saveReplay(await filmEpisode(request, 0));
  if (flags.watch) await watch(request, Math.min(episodes, MAX_WATCHED), flags);
}

async function filmEpisode(request: EvaluationRequest, index: number): Promise<PlayedEpisode> {
  const { episodeIn } = await import('../training/environment/evaluate.js');
  const { recordEpisode } = await import('../training/environment/record-episode.js');
  return recordEpisode(episodeIn(request, index));
}

/** Each episode is played again when somebody opens it. */
async function watch(request: EvaluationRequest, episodes: number, address: Address): Promise<void> {
  const { pack } = await import('../core/message-pack.js');
  const { inspect } = await import('../server/match/inspection.js');
  const { openPlayback } = await import('../server/match/playback.js');
  const { decodeReplay } = await import('../server/match/replay.js');
  const { episodeArena } = await import('../training/environment/episode-replay.js');
  const { isArenaPath } = await import('../server/match/load-arena.js');
  const server = await startServer(address);
  // The page asks several things of the episode that it shows, and they must all be of one playing.
  let latest: { index: number; played: Promise<PlayedEpisode> } | undefined;
  // The list shows the latest first.
  for (let index = episodes - 1; index >= 0; index--) {
    const played = (): Promise<PlayedEpisode> =>
      (latest = latest?.index === index ? latest : { index, played: filmEpisode(request, index) }).played;
    server.recordings.add({
      title: `${request.task}, episode ${index + 1}`,
      load: async () => pack((await played()).recording),
      replay: async () => (await played()).replay,
      async inspect(step) {
        const replay = decodeReplay((await played()).replay);
        const source = replay.episode?.task ?? (isArenaPath(request.task) ? request.task : undefined);
        return (await inspect(await openPlayback(replay, source, episodeArena), step)).inspection;
      },
    });
  }
  await serveUntilInterrupted(server, recordingPage(server.recordings.listing()[0].id));
}
