import { Option, type Command } from 'commander';
import { InputError } from '../core/errors.js';
import type { MatchResult } from '../server/match/result.js';
import type { ServerClient } from '../server/rooms/client.js';
import type { SeatedMatch } from '../server/rooms/connect.js';
import { describeMatch } from './describe-results.js';
import { seedFlag, setFlag, tokenFlag } from './flags.js';
import { replaySaver } from './match.js';
import { notify, report } from './output.js';

interface ConnectFlags {
  arena?: string;
  against?: string;
  room?: string;
  as?: string;
  token?: string;
  realTime?: boolean;
  replay?: string;
  seed: number;
  set: Record<string, unknown>;
}

const OF_A_NEW_MATCH = ['against', 'seed', 'set', 'realTime'];

export function addConnect(program: Command): void {
  program
    .command('connect')
    .description("seat a local bot in a server's room")
    .argument('<url>', 'the address that "serve" printed')
    .argument('<agent>')
    .option('--arena <arena>', 'open a new match in this arena')
    .option('--against <agent>', "its opponent: one of the server's bots, a local one, remote:NAME, or open")
    .addOption(seedFlag())
    .addOption(setFlag())
    .option('--real-time', 'keep to the wall clock instead of playing in lockstep')
    .addOption(new Option('--room <id>', 'take the open seat of a match').conflicts([...OF_A_NEW_MATCH, 'as']))
    .addOption(new Option('--as <name>', 'play every match of remote:NAME').conflicts([...OF_A_NEW_MATCH, 'replay']))
    .addOption(tokenFlag())
    .option('--replay <file>', 'save the replay')
    .action(connect);
}

async function connect(url: string, agent: string, flags: ConnectFlags): Promise<void> {
  const { ServerClient } = await import('../server/rooms/client.js');
  const server = new ServerClient(url, flags.token);
  if (flags.as !== undefined) return playAs(flags.as, server, agent);
  const saveReplay = await replaySaver(flags.replay);
  const played = await playOnce(server, agent, flags);
  const result = ownTeamFirst(played);
  report(result, () => describeMatch(result));
  saveReplay(played);
}

async function playOnce(server: ServerClient, agent: string, flags: ConnectFlags): Promise<SeatedMatch> {
  const { challenge, takeOpenSeat } = await import('../server/rooms/connect.js');
  const { arena, against, room, seed, set: options, realTime } = flags;
  if (room !== undefined) return takeOpenSeat(server, room, agent);
  if (arena === undefined || against === undefined) {
    throw new InputError('Say which match to play: --arena ARENA --against AGENT, or --room ID, or --as NAME.');
  }
  const onOpened = (id: string): void => notify(`Room ${id}. Watch at ${server.linkTo(`#/match/${id}`)}`);
  return challenge(server, { arena, agent, against, seed, options, realTime, onOpened });
}

async function playAs(name: string, server: ServerClient, agent: string): Promise<void> {
  const { enter } = await import('../server/rooms/connect.js');
  const results: MatchResult[] = [];
  const onPlayed = (played: SeatedMatch): void => {
    const result = ownTeamFirst(played);
    results.push(result);
    notify(`${result.score.join('-')} v ${result.teams[1]?.agent} ${result.teams[0].message ?? ''}`.trimEnd());
  };
  await enter(server, agent, name, { onPlayed, notify });
  report({ ...results.at(-1), results }, () => `The server has closed, after ${results.length} matches.`);
}

/** `side` tells where the bot really played. */
function ownTeamFirst({ team, result }: SeatedMatch): MatchResult & { side: number } {
  const order = [team, ...[...result.teams.keys()].filter((other) => other !== team)];
  const winner = result.winner === null ? null : order.indexOf(result.winner);
  return {
    ...result,
    score: order.map((side) => result.score[side]),
    teams: order.map((side) => result.teams[side]),
    winner,
    side: team,
  };
}
