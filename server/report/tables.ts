import { basename } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { CSV_OPTIONS } from '../csv.js';
import type { Standing } from '../tournament/standings.js';
import type { StoredMatch } from '../tournament/store.js';

type Row = Record<string, string | number | undefined>;

/** The byte order mark is what makes Excel read UTF-8. */
const csvOf = (rows: readonly Row[]): string =>
  stringify([...rows], { ...CSV_OPTIONS, header: true, bom: true, columns: [...new Set(rows.flatMap(Object.keys))] });

export function standingsCsv(standings: readonly Standing[]): string {
  return csvOf(
    standings.map(
      (
        { agent, entrant: _entrant, marks, interval: [ratingLow, ratingHigh], nash, stats, fault, ...counts },
        index,
      ) => ({
        place: index + 1,
        agent,
        ...marks,
        ...counts,
        ratingLow,
        ratingHigh,
        nashAverage: nash?.average,
        nashWeight: nash?.weight,
        ...stats,
        fault,
      }),
    ),
  );
}

export function matchesCsv(matches: readonly StoredMatch[]): string {
  return csvOf(
    matches.map(
      ({
        result: {
          teams: [home, away],
          score,
          winner,
          seconds,
          seed,
          hash,
        },
        replayFile,
      }) => ({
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
      }),
    ),
  );
}
