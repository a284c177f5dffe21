import { dirname } from 'node:path';
import { Option, type Command } from 'commander';
import { InputError, orRefuse } from '../core/errors.js';
import { makeFolder } from '../core/node/make-folder.js';
import { replaceFile, requireReplaceable } from '../core/node/replace-file.js';
import type { PlayedMatch } from '../server/match/play.js';
import type { MatchSpec } from '../server/match/spec.js';
import type { Address } from '../server/rooms/listen.js';
import { describeMatch } from './describe-results.js';
import { addSandboxFlag, executorFor, redisFlag, type ExecutorFlags } from './executor.js';
import {
  addAddressFlags,
  addTimeFlags,
  atFlag,
  conditionsOf,
  scenarioFlag,
  seedFlag,
  setFlag,
  timeControlOf,
  type ConditionFlags,
} from './flags.js';
import { awaitRemoteBots, recordingPage, remoteNames, serveUntilInterrupted, startServer } from './hosting.js';
import { report } from './output.js';

interface MatchFlags extends ConditionFlags, ExecutorFlags, Address {
  seed: number;
  from?: string;
  at?: number;
  replay?: string;
  realTime?: boolean;
  watch?: boolean;
}

export function addMatch(program: Command): void {
  const command = program
    .command('match')
    .description('play one match')
    .argument('<arena>', 'a name, a versioned id, or a module of your own; with --from, only the last is needed')
    .argument('[agent...]', 'for each side: a built-in name, a file, a folder, cmd:PROGRAM, remote:NAME, or A+B')
    .addOption(seedFlag())
    .addOption(setFlag())
    .addOption(scenarioFlag())
    .addOption(
      new Option('--from <replay>', 'take over its match, at the moment --at').conflicts(['seed', 'set', 'scenario']),
    )
    .addOption(atFlag('when the bots take over'))
    .option('--replay <file>', 'save the replay')
    .option('--real-time', 'keep to the wall clock instead of waiting for the bots')
    .option('--watch', 'then show the match in a browser')
    .addOption(redisFlag().conflicts(['realTime', 'watch']))
    .action(playOne);
  addAddressFlags(addTimeFlags(addSandboxFlag(command)));
}

async function plan(first: string, rest: string[], flags: MatchFlags): Promise<MatchSpec> {
  const { from, at, seed } = flags;
  if (from === undefined && at === undefined) {
    if (rest.length === 0) throw new InputError(`After the arena, name a bot for each side.`);
    const { planMatch } = await import('../server/match/spec.js');
    return planMatch({ ...conditionsOf(first, flags), agents: rest, seed });
  }
  if (from === undefined || at === undefined) throw new InputError('Give both --from REPLAY and --at SECONDS.');
  const { planMatchFrom } = await import('../server/match/past.js');
  const { readReplay } = await import('../server/match/playback.js');
  const replay = await readReplay(from);
  // The replay says which arena it is of, so there may be only bots.
  const names =
    rest.length < replay.result.teams.length ? { agents: [first, ...rest] } : { arena: first, agents: rest };
  return planMatchFrom({ ...names, from: replay, at, timeControl: timeControlOf(flags) });
}

async function playOne(first: string, rest: string[], flags: MatchFlags): Promise<void> {
  const spec = await plan(first, rest, flags);
  const saveReplay = await replaySaver(flags.replay);
  const server = flags.watch || remoteNames(spec.agents).length > 0 ? await startServer(flags) : undefined;
  if (server) await awaitRemoteBots(server, spec.agents);

  const played = await (server ? server.play(spec, flags.realTime) : playWithoutRoom(spec, flags));
  report(played.result, () => describeMatch(played.result));
  saveReplay(played);
  if (server && flags.watch) await serveUntilInterrupted(server, recordingPage(server.recordings.listing()[0].id));
  await server?.close();
}

async function playWithoutRoom(spec: MatchSpec, flags: MatchFlags): Promise<PlayedMatch> {
  if (flags.redis === undefined) {
    const { playMatch } = await import('../server/match/play.js');
    return playMatch(spec, { realTime: flags.realTime });
  }
  const executor = await executorFor(flags);
  return executor.play(spec).finally(() => executor.close());
}

/** Checks the place now, so that a long match is not played for nothing. */
export async function replaySaver(file: string | undefined): Promise<(played: Pick<PlayedMatch, 'replay'>) => void> {
  if (file === undefined) return () => {};
  const { MAGIC } = await import('../server/match/replay.js');
  const failure = `Cannot write the replay ${file}`;
  orRefuse(failure, () => {
    makeFolder(dirname(file));
    requireReplaceable(file, 'a replay', MAGIC);
  });
  return ({ replay }) => orRefuse(failure, () => replaceFile(file, replay));
}
