import type { Command } from 'commander';
import type { Address } from '../server/rooms/listen.js';
import type { MatchServer } from '../server/rooms/server.js';
import type { Table } from '../server/tournament/standings.js';
import type { RunOptions, Tournament } from '../server/tournament/tournament.js';
import { describeTable } from './describe-results.js';
import {
  addAddressFlags,
  addTimeFlags,
  conditionsOf,
  newRunFolder,
  seedFlag,
  setFlag,
  wholeNumber,
  workersFlag,
  type ConditionFlags,
} from './flags.js';
import { awaitRemoteBots, remoteNames, serveUntilInterrupted, startServer } from './hosting.js';
import { interruption, until } from './interrupt.js';
import { notify, report } from './output.js';
import { showProgress } from './progress.js';

interface TournamentFlags extends ConditionFlags, Address {
  seed: number;
  games?: number;
  workers?: number;
  out?: string;
  watch?: boolean;
}

export function addTournament(program: Command): void {
  const command = program
    .command('tournament')
    .description('play a round robin, and rate the bots')
    .argument('<arena>')
    .argument('<agent...>', 'two or more')
    .option('--games <n>', 'games for each pairing, in side-swapped pairs (default: 10)', wholeNumber(1, 1_000_000))
    .addOption(seedFlag())
    .addOption(setFlag())
    .addOption(workersFlag())
    .option('--out <dir>', 'where results and replays go; give it again to resume (default: a new folder in runs/)')
    .option('--watch', 'serve standings, replays and live matches to a browser')
    .action(holdTournament);
  addAddressFlags(addTimeFlags(command));
}

async function holdTournament(
  arena: string,
  agents: string[],
  flags: TournamentFlags,
  command: Command,
): Promise<void> {
  const { planTournament } = await import('../server/tournament/plan.js');
  const { Tournament } = await import('../server/tournament/tournament.js');
  const plan = await planTournament({ ...conditionsOf(arena, flags), agents, games: flags.games, seed: flags.seed });
  const { out = newRunFolder('tournament'), workers } = flags;
  const signal = interruption();
  const tournament = new Tournament(plan, out);

  const offer = {
    arenas: [arena],
    agents: agents.map((label) => ({ label, arena: plan.arenaId })),
    ...plan.conditions,
  };
  const server =
    flags.watch || remoteNames(plan.entrants).length > 0 ? await startServer({ ...flags, ...offer }) : undefined;
  const table = await runWithProgress(tournament, {
    workers,
    signal,
    ...(server && (await hostOn(server, tournament, signal))),
  });

  if (signal.aborted) {
    notify(
      `Stopped after ${table.matches} of ${tournament.fixtures.length} matches. To resume, run it again with --out ${out}`,
    );
  } else {
    report(
      command,
      { arena: plan.arenaId, out, ...table },
      () => `${describeTable(table)}\n\nResults and replays are in ${out}`,
    );
    if (server && flags.watch) return keepShowing(server, tournament, signal);
  }
  await server?.close();
}

async function runWithProgress(tournament: Tournament, options: RunOptions): Promise<Table> {
  const progress = await showProgress('matches', tournament.played().length, tournament.fixtures.length);
  const onMatch: RunOptions['onMatch'] = (match) => {
    progress.advance();
    options.onMatch?.(match);
  };
  return tournament.run({ ...options, onMatch }).finally(progress.stop);
}

async function hostOn(server: MatchServer, tournament: Tournament, signal: AbortSignal): Promise<RunOptions> {
  const { exhibit } = await import('../server/rooms/exhibit.js');
  const onMatch = exhibit(server, tournament);
  notify(`Serving on ${server.url}`);
  if (tournament.played().length < tournament.fixtures.length) {
    await Promise.race([awaitRemoteBots(server, tournament.plan.entrants), until(signal)]);
  }
  return { onMatch, playElsewhere: (spec) => (remoteNames(spec.agents).length > 0 ? server.play(spec) : undefined) };
}

async function keepShowing(server: MatchServer, tournament: Tournament, signal: AbortSignal): Promise<void> {
  const { playFriendlies } = await import('../server/rooms/exhibit.js');
  playFriendlies(server, tournament).catch(
    (error: Error) => signal.aborted || notify(`A friendly failed: ${error.message}`),
  );
  await serveUntilInterrupted(server, '', signal);
}
