import type { Row } from '../csv.js';
import type { Standing } from '../tournament/standings.js';
import type { BuildRecord } from './records.js';
import type { Roster } from './roster.js';

interface Results {
  readonly arena: string;
  readonly rankedBy?: 'rating' | 'score';
  readonly standings: readonly (Standing & { readonly provisional?: boolean })[];
}

/** Entrants who are equal in all of this share a place. */
const meritOf = ({ marks, rating, goalsFor, goalsAgainst }: Standing): string =>
  JSON.stringify([marks, rating, goalsFor, goalsAgainst]);

/**
 * A row for every entrant, with or without a result, in the order of names. `builds` were entered when the matches began.
 * Places count entrants only, and leave out built-in bots and whoever has been withdrawn since.
 */
export function gradeRows(results: Results, builds: readonly BuildRecord[], roster: Roster): Row[] {
  const { arena, standings, rankedBy = 'rating' } = results;
  const buildOf = new Map(builds.map((build) => [build.name, build]));
  const members = roster.members().filter(({ name, role }) => role === 'entrant' || buildOf.has(name));
  const counted = new Set(members.flatMap(({ name, withdrawn }) => (buildOf.has(name) && !withdrawn ? name : [])));
  const ranked = standings.filter(({ agent, played }) => counted.has(agent) && played > 0);

  return members.map(({ name, withdrawn }) => {
    const place = ranked.findIndex(({ agent }) => agent === name);
    if (place < 0) return { name, status: withdrawn ? 'withdrawn' : buildOf.has(name) ? 'not played' : 'no entry' };
    const { provisional, marks, rating, played, won, drawn, lost, forfeits } = ranked[place];
    const { folder, hash, submitted } = buildOf.get(name)!;
    const version = roster.versions(arena, name).find((candidate) => candidate.folder === folder)?.version;
    return {
      name,
      status: provisional ? 'provisional' : 'ranked',
      place: 1 + ranked.findIndex((other) => meritOf(other) === meritOf(ranked[place])),
      ...marks,
      [rankedBy]: rating,
      played,
      ...(rankedBy === 'rating' && { won, drawn, lost }),
      forfeits,
      version,
      hash,
      submitted,
    };
  });
}
