import { dirname, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../core/errors.js';
import type { Address } from '../server/rooms/listen.js';
import type { MatchServer } from '../server/rooms/server.js';
import type { TournamentSettings } from '../server/tournament/file.js';
import type { TournamentPlan } from '../server/tournament/plan.js';
import type { Table } from '../server/tournament/standings.js';
import type { Tournament } from '../server/tournament/tournament.js';
import { describeTable } from './describe-results.js';
import { addExecutorFlags, executorFor, setVetting, type ExecutorFlags } from './executor.js';
import {
  addAddressFlags,
  addTimeFlags,
  conditionsOf,
  newRunFolder,
  repeated,
  scenarioFlag,
  seedFlag,
  setFlag,
  wholeNumber,
  type ConditionFlags,
} from './flags.js';
import { awaitRemoteBots, linkTo, remoteNames, serveUntilInterrupted, startServer } from './hosting.js';
import { interruption, until } from './interrupt.js';
import { notify, report } from './output.js';
import { withProgress } from './progress.js';
import { saveReport } from './report.js';

type FileKeys = 'title' | 'preset' | 'format' | 'against' | 'games' | 'rounds' | 'seed' | 'out';

interface TournamentFlags extends Pick<TournamentSettings, FileKeys>, ConditionFlags, ExecutorFlags, Address {
  watch?: boolean;
  report?: boolean;
  reuse?: boolean;
}

export function addTournament(program: Command): void {
  const command = program
    .command('tournament')
    .description('play bots against each other, and rate them')
    .argument('<arena>', 'an arena, or a .yaml file that describes the whole tournament')
    .argument('[agent...]', 'bots, or globs such as "students/*"')
    .option('--title <text>', 'what the spectator and the report call it')
    .option('--format <format>', 'round-robin (the default), gauntlet, swiss or knockout')
    .option('--against <agent>', "a gauntlet's opponent; repeat for more", repeated)
    .option('--games <n>', 'games for each pairing, in side-swapped pairs (default: 10)', wholeNumber(1, 1_000_000))
    .option('--rounds <n>', 'rounds of a Swiss', wholeNumber(1, 500))
    .option('--preset <name>', 'start from shipped settings: course')
    .addOption(seedFlag().default(undefined))
    .addOption(setFlag())
    .addOption(scenarioFlag())
    .option('--out <dir>', 'where results and replays go; give it again to resume (default: a new folder in runs/)')
    .option(
      '--reuse',
      'on resuming, keep the results of programs and of bots with native code: their files are unchanged',
    )
    .option('--report', 'then write a static site, CSV and JSON into the folder "report" there')
    .option('--watch', 'serve standings, replays and live matches to a browser')
    .action(holdTournament);
  addExecutorFlags(command).option(
    '--no-sandbox',
    'run the bots with your own rights, whatever the preset or file says',
  );
  addAddressFlags(addTimeFlags(command));
}

const newFolder = (): string => newRunFolder('tournament');

async function readSettings(
  first: string,
  agents: string[],
  flags: TournamentFlags,
): Promise<{ plan: TournamentPlan; out: string }> {
  const { combine, readTournamentFile } = await import('../server/tournament/file.js');
  const { planTournament } = await import('../server/tournament/plan.js');
  const { isScenarioPath } = await import('../server/match/scenario-file.js');
  const { title, preset, format, against, games, rounds, seed, out, sandbox } = flags;
  const { arena, ...conditions } = conditionsOf(first, flags);
  const fromFlags = { title, preset, format, against, games, rounds, seed, out, sandbox, ...conditions };

  let layers: TournamentSettings[] = [{ ...fromFlags, arena, agents }];
  if (/\.ya?ml$/i.test(first)) {
    if (agents.length > 0 || against)
      throw new InputError(`With a file, the bots are named in it: add them to ${first}.`);
    if (flags.scenario && isScenarioPath(flags.scenario)) fromFlags.options!.scenario = resolve(flags.scenario);
    layers = [{ out: resolve(newFolder()) }, readTournamentFile(first), { ...fromFlags, out: out && resolve(out) }];
    // The file's paths, those inside cmd: too, are relative to the file.
    process.chdir(dirname(first));
  }
  const settings = combine(...layers);
  if (settings.sandbox) {
    await setVetting({ ...flags, sandbox: true }).catch((error: Error) => {
      throw new InputError(`${error.message}\nIf you trust every bot, add --no-sandbox.`);
    });
  }
  return { plan: await planTournament(settings), out: settings.out ?? newFolder() };
}

async function holdTournament(first: string, agents: string[], flags: TournamentFlags): Promise<void> {
  const { Tournament } = await import('../server/tournament/tournament.js');
  const { plan, out } = await readSettings(first, agents, flags);
  const { arenaId: arena, format, notEntered } = plan;
  for (const { agent, reason } of notEntered) notify(`Not entered: ${agent}. ${reason}`);
  const signal = interruption();
  const tournament = Tournament.create(plan, out, flags);
  const server = flags.watch || remoteNames(plan.entrants).length > 0 ? await serverFor(plan, flags) : undefined;
  const table = await run(tournament, flags, signal, server);
  if (signal.aborted) {
    const { howToResume } = await import('./hints.js');
    notify(`Stopped after ${table.matches} of ${tournament.scheduled} matches. ${howToResume(out)}`);
    const opaque = tournament.inputs.flatMap(({ isOpaque, agent }) => (isOpaque ? agent.label : []));
    if (opaque.length > 0)
      notify(`Add --reuse to keep the matches of ${opaque.join(', ')}, if none of their files has changed.`);
  } else {
    const absent = notEntered.length > 0 ? `\n\nNot entered: ${notEntered.map(({ agent }) => agent).join(', ')}` : '';
    report(
      { arena, format, out, ...table, notEntered },
      () => `${describeTable(table)}${absent}\n\nResults and replays are in ${out}`,
    );
    // This comes second, so that the standings are seen even if it fails.
    if (flags.report) notify(`The report is at ${await saveReport(tournament, join(out, 'report'))}`);
  }
  tournament.close();
  if (!server || !flags.watch || signal.aborted) return server?.close();
  inBackground((await import('../server/rooms/exhibit.js')).playFriendlies(server, tournament), signal);
  await serveUntilInterrupted(server, '', signal);
}

function serverFor({ arenaId, conditions, entrants }: TournamentPlan, flags: TournamentFlags): Promise<MatchServer> {
  const agents = entrants.map((spec) => ({ label: spec.label, arena: arenaId, spec }));
  return startServer(flags, { agents, arenas: [conditions.arena], timeControl: conditions.timeControl });
}

async function run(
  tournament: Tournament,
  flags: TournamentFlags,
  signal: AbortSignal,
  server?: MatchServer,
): Promise<Table> {
  const { exhibit, playOpener } = await import('../server/rooms/exhibit.js');
  const shelve = server && exhibit(server, tournament);
  if (server && flags.watch && !tournament.isFinished) inBackground(playOpener(server, tournament.plan), signal);
  if (server) notify(`Serving on ${linkTo(server)}`);
  if (server && !tournament.isFinished)
    await Promise.race([awaitRemoteBots(server, tournament.plan.entrants), until(signal)]);

  const executor = await executorFor(flags);
  const player = server?.withRemoteSeats(executor) ?? executor;
  const play = (advance: () => void): Promise<Table> =>
    tournament.run(player, { signal, onMatch: (match) => (advance(), shelve?.(match)) });
  return withProgress('matches', tournament.scheduled, play, tournament.played().length).finally(() =>
    executor.close(),
  );
}

function inBackground(friendly: Promise<void>, signal: AbortSignal): void {
  friendly.catch((error: Error) => signal.aborted || notify(`A friendly failed: ${error.message}`));
}
