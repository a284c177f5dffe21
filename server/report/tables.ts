import { basename } from 'node:path';
import { csvOf, type Row } from '../csv.js';
import type { Standing } from '../tournament/standings.js';
import type { StoredMatch } from '../tournament/store.js';

function standingRow(standing: Standing, index: number): Row {
  const { agent, entrant: _entrant, marks, interval, nash, stats, fault, ...counts } = standing;
  const ratings = {
    ratingLow: interval[0],
    ratingHigh: interval[1],
    nashAverage: nash?.average,
    nashWeight: nash?.weight,
  };
  return { place: index + 1, agent, ...marks, ...counts, ...ratings, ...stats, fault };
}

function matchRow({ result: { teams, score, winner, seconds, seed, hash }, replayFile }: StoredMatch): Row {
  const [home, away] = teams;
  return {
    home: home.agent,
    away: away.agent,
    homeScore: score[0],
    awayScore: score[1],
    winner: winner === null ? 'draw' : ['home', 'away'][winner],
    homeStatus: home.status,
    awayStatus: away.status,
    seconds,
    seed,
    hash,
    replay: basename(replayFile),
  };
}

export const standingsCsv = (standings: readonly Standing[]): string => csvOf(standings.map(standingRow));
export const matchesCsv = (matches: readonly StoredMatch[]): string => csvOf(matches.map(matchRow));
