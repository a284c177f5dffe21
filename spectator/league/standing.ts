import type { LadderReport, LadderStanding } from '../../server/service/wire.js';
import { element, type Child } from '../dom.js';
import { ratingText } from '../lobby/tables.js';
import { muted, tiles } from '../sheet/parts.js';

/** The part of a ladder that is about one bot. */
export interface OwnStanding extends Pick<LadderReport, 'rankedBy'> {
  readonly standing?: LadderStanding;
  readonly place: number;
  readonly of: number;
  /** Why its build cannot be played. */
  readonly reason?: string;
}

export function standingIn({ standings, notEntered, rankedBy }: LadderReport, name: string): OwnStanding {
  const index = standings.findIndex(({ agent }) => agent === name);
  const reason = notEntered.find(({ agent }) => agent === name)?.reason;
  return { standing: standings[index], place: index + 1, of: standings.length, reason, rankedBy };
}

export function standingTiles(own: OwnStanding): Child[] {
  const { standing, place, of, reason, rankedBy } = own;
  if (reason) return [element('p', 'fault', `The ladder cannot play this build. ${reason}`)];
  if (!standing) return [muted('Not on the ladder.')];
  if (standing.played === 0) return [muted('Waiting for its first match.')];
  const { rating, interval, provisional, played, won, drawn, lost, forfeits, fault } = standing;
  const margin = `±${ratingText(interval[1] - rating, rankedBy)}${provisional ? ', provisional' : ''}`;
  return [
    tiles([
      ['Place', `${place}`, `of ${of}`],
      [rankedBy === 'score' ? 'Mean score' : 'Rating', ratingText(rating, rankedBy), margin],
      ['Played', `${played}`],
      ...(rankedBy === 'score' ? [] : [['Won–drawn–lost', `${won}–${drawn}–${lost}`] as const]),
    ]),
    forfeits > 0 && element('p', 'fault', `Forfeited ${forfeits} of ${played}, first as ${fault}`),
  ];
}
