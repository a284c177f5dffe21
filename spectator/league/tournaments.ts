import type { TournamentListing } from '../../server/wire.js';
import { element, link, type Child } from '../dom.js';
import { actionButton, badge, download } from '../sheet/parts.js';
import { fetchGrades, pageOf } from './api.js';

const STATES = {
  queued: ['Queued', 'plain'],
  running: ['Running', 'busy'],
  finished: ['Finished', 'good'],
  failed: ['Failed', 'bad'],
} as const;

export const isLadder = ({ id }: TournamentListing): boolean => id.startsWith('ladder-');

export const titleOf = (tournament: TournamentListing): string =>
  isLadder(tournament) ? `${tournament.arena} ladder` : (tournament.title ?? `Tournament ${tournament.id}`);

export const stateBadge = ({ state }: TournamentListing): HTMLElement => badge(STATES[state][0], STATES[state][1]);

/** A tournament has grades once it is over. A ladder never ends, so its grades are those of the moment. */
export const gradesButton = (tournament: TournamentListing, fault: HTMLElement): Child =>
  (isLadder(tournament) || tournament.state === 'finished') &&
  actionButton('Download grades', titleOf(tournament), fault, async () =>
    download(`${titleOf(tournament)} grades.csv`, await fetchGrades(tournament.id)),
  );

export const tournamentLink = (tournament: TournamentListing): HTMLElement =>
  link(
    isLadder(tournament) ? pageOf('ladder', tournament.arena) : pageOf('tournament', tournament.id),
    'listed',
    element('span', 'name', titleOf(tournament)),
    !isLadder(tournament) && stateBadge(tournament),
  );
