import type { TournamentListing } from '../../server/wire.js';
import { pageOf } from '../addresses.js';
import { download, element, link, type Child } from '../dom.js';
import { actionButton, badge } from '../sheet/parts.js';
import { fetchGrades } from './api.js';

const STATES = {
  queued: ['Queued', 'plain'],
  running: ['Running', 'busy'],
  finished: ['Finished', 'good'],
  failed: ['Failed', 'bad'],
} as const;

export const isLadder = ({ id }: { readonly id: string }): boolean => id.startsWith('ladder-');

export const titleOf = (tournament: TournamentListing): string =>
  isLadder(tournament) ? `${tournament.arena} ladder` : (tournament.title ?? `Tournament ${tournament.id}`);

export const stateBadge = ({ state }: TournamentListing): HTMLElement => badge(STATES[state][0], STATES[state][1]);

/** A tournament has grades once it is over. A ladder never ends, so its grades are those of the moment. */
export const gradesButton = (tournament: TournamentListing, fault: HTMLElement): Child =>
  (isLadder(tournament) || tournament.state === 'finished') &&
  actionButton('Download grades', titleOf(tournament), fault, async () =>
    download(await fetchGrades(tournament.id), `${titleOf(tournament)} grades.csv`),
  );

export const tournamentLink = (tournament: TournamentListing): HTMLElement =>
  link(
    isLadder(tournament) ? pageOf('ladder', tournament.arena) : pageOf('tournament', tournament.id),
    'listed',
    element('span', 'name', titleOf(tournament)),
    !isLadder(tournament) && stateBadge(tournament),
  );
