import type { MatchResult } from '../server/match/result.js';
import type { Standing, Table } from '../server/tournament/standings.js';
import { table } from './output.js';

const MAX_HEAD_TO_HEAD = 12;
const LOG_LINES = 10;
const WALKOVERS =
  "An opponent's forfeit is graded in the challenger's favour, so grades with walkovers may be too high. Mend the opponent, and run it again.";

const indent = (text: string): string => text.replace(/^/gm, '  ');

export const describeLog = (agent: string, log: string): string =>
  `${agent} last printed:\n${indent(log.trimEnd().split('\n').slice(-LOG_LINES).join('\n'))}`;

export function describeMatch({ arena, seed, score, winner, seconds, hash, teams }: MatchResult): string {
  const names = [...new Set(teams.flatMap(({ stats }) => Object.keys(stats)))];
  const figure = (value: number): number => Number(value.toFixed(1));
  const rows = teams.map(({ agent, status, stats }, team) => [
    agent,
    status,
    score[team],
    ...names.map((name) => figure(stats[name] ?? 0)),
  ]);
  const nameOf = (side: number): string => {
    const { agent } = teams[side];
    return teams.filter((team) => team.agent === agent).length > 1 ? `${agent} (side ${side + 1})` : agent;
  };
  const verdict = teams.length === 1 ? 'Over' : winner === null ? 'Drawn' : `${nameOf(winner)} wins`;
  return [
    table([['bot', 'status', 'score', ...names], ...rows], 2),
    ...teams.flatMap(({ agent, log }) => (log ? [describeLog(agent, log)] : [])),
    ...teams.flatMap(({ message }) => message ?? []),
    `${verdict} after ${seconds} s  (${arena}, seed ${seed}, hash ${hash})`,
  ].join('\n\n');
}

export function describeTable({ standings, headToHead }: Table): string {
  const places = standings.map(({ agent }, index) => `${index + 1}. ${agent}`);
  const marks = Object.keys(standings[0].marks ?? {});
  const nash = standings[0].nash ? ['Nash', 'weight'] : [];
  const header = ['bot', ...marks, 'played', 'won', 'drawn', 'lost', 'for', 'against', 'rating', '95%', ...nash];
  const rows = standings.map((standing, index) => [
    places[index],
    ...marks.map((name) => standing.marks?.[name] ?? ''),
    ...COUNTS.map((name) => standing[name]),
    ...ratingsOf(standing),
  ]);
  const meetings = headToHead.map((tallies, row) => [
    places[row],
    ...tallies.map(({ won, drawn, lost }) => (won + drawn + lost === 0 ? '.' : `${won}-${drawn}-${lost}`)),
  ]);
  const meetingsHeader = ['won-drawn-lost', ...places.map((_, index) => `v ${index + 1}`)];
  return [
    table([header, ...rows]),
    ...(standings.length > MAX_HEAD_TO_HEAD ? [] : [table([meetingsHeader, ...meetings])]),
    ...describeFaults(standings),
    ...(standings.some(({ marks }) => marks?.walkovers) ? [WALKOVERS] : []),
  ].join('\n\n');
}

const COUNTS = ['played', 'won', 'drawn', 'lost', 'goalsFor', 'goalsAgainst'] as const;

const ratingsOf = ({ rating, interval, nash }: Standing): (string | number)[] => [
  Math.round(rating),
  `±${Math.round(interval[1] - rating)}`,
  ...(nash ? [nash.average.toFixed(2), nash.weight.toFixed(2)] : []),
];

export const describeFaults = (standings: readonly Standing[]): string[] =>
  standings.flatMap(({ agent, forfeits, played, fault }) =>
    fault ? `${agent} forfeited ${forfeits} of ${played} matches, first as\n${indent(fault)}` : [],
  );
