import { readFile, stat } from 'node:fs/promises';
import type { Command } from 'commander';
import type { EpisodeArena } from '../server/match/playback.js';
import type { Address } from '../server/rooms/listen.js';
import { addAddressFlags, atFlag } from './flags.js';
import { linkTo, recordingPage, serveUntilInterrupted, startServer } from './hosting.js';
import { EXIT_CHECK_FAILED, report } from './output.js';
import { withStages } from './progress.js';
import { addExport } from './replay-export.js';

interface ReplayFlags extends Address {
  arena?: string;
  at?: number;
}

/** Training's code is slow to load, and a match's replay needs none of it. */
const episodeArena: EpisodeArena = async (replay, source) =>
  (await import('../training/environment/episode-replay.js')).episodeArena(replay, source);

export function addReplay(program: Command): void {
  const group = program.command('replay').description('verify, view or export a replay');
  const add = (name: string, about: string): Command =>
    group
      .command(name)
      .description(about)
      .argument('<file>')
      .option('--arena <module>', 'the arena or task, if it is one of your own');

  add('verify', 'simulate it again, and compare').action(verify);
  addAddressFlags(
    add('view', 'show it in a browser').addOption(atFlag('open this moment, with what each bot saw and ordered')),
  ).action(view);
  addExport(add('export', "write a video of it, or tables of it or of a tournament's folder"), episodeArena);
}

async function verify(file: string, { arena }: ReplayFlags): Promise<void> {
  const { readReplay, verifyReplay } = await import('../server/match/playback.js');
  const replay = await readReplay(file);
  const verdict = await withStages((show) =>
    verifyReplay(replay, arena, episodeArena, (step) => show('steps verified', step, replay.steps)),
  );
  report(verdict, () => (verdict.ok ? `ok, hash ${verdict.hash}` : `${file} does not verify: ${verdict.problem}.`));
  if (!verdict.ok) process.exitCode = EXIT_CHECK_FAILED;
}

/** The page plays the replay while it is being verified. One that turns out not to verify ends the command. */
async function view(file: string, flags: ReplayFlags): Promise<void> {
  const { openVerifying, stepAt } = await import('../server/match/playback.js');
  const { joinParts, partsToWatch, shareParts } = await import('../server/match/recording.js');
  const { labelOf } = await import('../server/rooms/shelf.js');
  const { pack } = await import('../core/message-pack.js');
  const playback = await openVerifying(file, flags.arena, episodeArena);
  const { result, steps } = playback.replay;
  const { inspectorOf } = await import('../server/match/inspection.js');
  if (flags.at !== undefined) stepAt(playback, flags.at);
  const readParts = shareParts(partsToWatch(playback));

  const server = await startServer(flags);
  const page = recordingPage(
    server.recordings.add({
      ...labelOf(result, { time: (await stat(file)).mtime }),
      load: async () => pack(await joinParts(readParts())),
      async *parts() {
        for await (const part of readParts()) yield pack(part);
      },
      replay: () => readFile(file),
      inspect: inspectorOf(playback),
    }),
    flags.at,
  );
  const serving = serveUntilInterrupted(server, page);
  await withStages(async (show) => {
    for await (const { frames } of readParts()) show('steps verified', frames.at(-1)!.step, steps);
  }).catch(async (error: unknown) => {
    await server.close();
    throw error;
  });
  report({ ok: true, hash: result.hash, url: linkTo(server, page) }, () => `ok, hash ${result.hash}`);
  await serving;
}
