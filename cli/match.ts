import { dirname } from 'node:path';
import type { Command } from 'commander';
import { orRefuse } from '../core/errors.js';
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
  conditionsOf,
  scenarioFlag,
  seedFlag,
  setFlag,
  type ConditionFlags,
} from './flags.js';
import { awaitRemoteBots, recordingPage, remoteNames, serveUntilInterrupted, startServer } from './hosting.js';
import { report } from './output.js';

interface MatchFlags extends ConditionFlags, ExecutorFlags, Address {
  seed: number;
  replay?: string;
  realTime?: boolean;
  watch?: boolean;
}

export function addMatch(program: Command): void {
  const command = program
    .command('match')
    .description('play one match')
    .argument('<arena>', 'a name, a versioned id, or a module of your own')
    .argument('<agent...>', 'for each side: a built-in name, a file, a folder, cmd:PROGRAM or remote:NAME')
    .addOption(seedFlag())
    .addOption(setFlag())
    .addOption(scenarioFlag())
    .option('--replay <file>', 'save the replay')
    .option('--real-time', 'keep to the wall clock instead of waiting for the bots')
    .option('--watch', 'then show the match in a browser')
    .addOption(redisFlag().conflicts(['realTime', 'watch']))
    .action(playOne);
  addAddressFlags(addTimeFlags(addSandboxFlag(command)));
}

async function playOne(arena: string, agents: string[], flags: MatchFlags): Promise<void> {
  const { planMatch } = await import('../server/match/spec.js');
  const spec = await planMatch({ ...conditionsOf(arena, flags), agents, seed: flags.seed });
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
