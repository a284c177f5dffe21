import { readFile } from 'node:fs/promises';
import type { Command } from 'commander';
import type { EpisodeArena } from '../server/match/playback.js';
import type { Address } from '../server/rooms/listen.js';
import { addAddressFlags } from './flags.js';
import { linkTo, recordingPage, serveUntilInterrupted, startServer } from './hosting.js';
import { EXIT_CHECK_FAILED, report } from './output.js';

interface ReplayFlags extends Address {
  arena?: string;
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
  addAddressFlags(add('view', 'show it in a browser')).action(view);
  add('export', 'write its observations and actions').argument('<out>', 'a .jsonl or .csv file').action(exportTo);
}

async function verify(file: string, { arena }: ReplayFlags): Promise<void> {
  const { readReplay, verifyReplay } = await import('../server/match/playback.js');
  const verdict = await verifyReplay(await readReplay(file), arena, episodeArena);
  report(verdict, () => (verdict.ok ? `ok, hash ${verdict.hash}` : `${file} does not verify: ${verdict.problem}.`));
  if (!verdict.ok) process.exitCode = EXIT_CHECK_FAILED;
}

async function view(file: string, flags: ReplayFlags): Promise<void> {
  const { openVerifying } = await import('../server/match/playback.js');
  const { recordingOf } = await import('../server/match/recording.js');
  const { labelOf } = await import('../server/rooms/shelf.js');
  const { pack } = await import('../core/message-pack.js');
  const playback = await openVerifying(file, flags.arena, episodeArena);
  const recording = pack(await recordingOf(playback));
  const { result } = playback.replay;

  const server = await startServer(flags);
  const page = recordingPage(
    server.recordings.add({ ...labelOf(result), load: async () => recording, replay: () => readFile(file) }),
  );
  report({ ok: true, hash: result.hash, url: linkTo(server, page) }, () => `ok, hash ${result.hash}`);
  await serveUntilInterrupted(server, page);
}

async function exportTo(file: string, out: string, { arena }: ReplayFlags): Promise<void> {
  const { openVerifying } = await import('../server/match/playback.js');
  const { exportReplay } = await import('../server/match/export.js');
  const playback = await openVerifying(file, arena, episodeArena);
  await exportReplay(playback, out);
  const { result, steps } = playback.replay;
  report({ ok: true, hash: result.hash, steps, out }, () => `Wrote ${steps} steps to ${out}`);
}
