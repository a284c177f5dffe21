import type { Table } from '../../server/wire.js';
import { element, link, styled, type Child } from '../dom.js';
import { figureText } from '../format.js';

type Standing = Table['standings'][number] & { readonly provisional?: boolean };

/** A tournament's table, or a ladder's. */
export interface Ranking {
  readonly title?: string | null;
  readonly arena: string;
  readonly matches: number;
  readonly scheduled: number;
  readonly rankedBy?: 'rating' | 'score';
  readonly standings: readonly Standing[];
}

/** A rating is a whole number, while a mean score needs its decimal. */
export const ratingText = (rating: number, rankedBy: Ranking['rankedBy']): string =>
  rankedBy === 'score' ? figureText(rating) : String(Math.round(rating));

interface Column {
  readonly heading: string;
  readonly title: string;
  /** A phone has no room for it. */
  readonly isMinor?: boolean;
  of(standing: Standing): string | number;
}

const NASH: Column = {
  heading: 'Nash',
  isMinor: true,
  title: 'Share of the points against the equilibrium mixture, and weight in it',
  of: ({ nash }) => `${nash!.average.toFixed(2)}${nash!.weight > 0 ? ` (${Math.round(100 * nash!.weight)}%)` : ''}`,
};

const marksOf = ({ marks = {} }: Standing): Column[] =>
  Object.keys(marks).map((name) => ({ heading: name, title: name, of: (standing) => standing.marks?.[name] ?? '' }));

const COUNTS: readonly Column[] = [
  { heading: 'P', title: 'Played', of: ({ played }) => played },
  { heading: 'W', title: 'Won', of: ({ won }) => won },
  { heading: 'D', title: 'Drawn', of: ({ drawn }) => drawn },
  { heading: 'L', title: 'Lost', of: ({ lost }) => lost },
  {
    heading: 'Score',
    isMinor: true,
    title: 'For and against',
    of: ({ goalsFor, goalsAgainst }) => `${figureText(goalsFor)}:${figureText(goalsAgainst)}`,
  },
];

export const table = (headings: HTMLElement[], rows: HTMLElement[][]): HTMLElement =>
  element(
    'div',
    'scrolls',
    element(
      'table',
      {},
      element('thead', {}, element('tr', {}, ...headings)),
      element('tbody', {}, ...rows.map((cells) => element('tr', {}, ...cells))),
    ),
  );

const entrant = ({ agent }: Standing, place: number, href?: string): HTMLElement =>
  element(
    'th',
    { className: 'name', title: agent, scope: 'row' },
    element('span', 'place', `${place + 1}`),
    href ? link(href, '', agent) : agent,
  );

export function standingsTable(
  { title, arena, matches, scheduled, rankedBy, standings }: Ranking,
  pageOf?: (place: number) => string,
): Child[] {
  const rated = standings.filter(({ played }) => played > 0);
  const low = Math.min(...rated.map(({ interval }) => interval[0]));
  const high = Math.max(...rated.map(({ interval }) => interval[1]));
  const along = (rating: number): number => (rating - low) / (high - low || 1);
  const counts = rankedBy === 'score' ? COUNTS.slice(0, 1) : COUNTS;
  const columns = [...marksOf(standings[0]), ...counts, ...(standings[0].nash ? [NASH] : [])];
  const rows = standings.map((standing, place) => {
    const { rating, interval, played, provisional } = standing;
    const bar = styled(element('div', 'interval'), { low: along(interval[0]), high: along(interval[1]) });
    const margin = element('small', 'muted', ` ±${ratingText(interval[1] - rating, rankedBy)}`);
    const mark = provisional && element('abbr', { className: 'muted', title: 'Provisional' }, '?');
    return [
      entrant(standing, place, pageOf?.(place)),
      element('td', 'rating', ...(played > 0 ? [element('b', {}, ratingText(rating, rankedBy)), mark, margin] : ['–'])),
      element('td', 'wide', played > 0 && bar),
      ...columns.map(({ of, isMinor }) => element('td', isMinor ? 'minor' : '', `${of(standing)}`)),
    ];
  });
  const headings = [
    element('th', 'name', 'Bot'),
    element('th', 'rating', rankedBy === 'score' ? 'Mean score' : 'Rating'),
    element('th', 'wide', '95% interval'),
    ...columns.map(({ heading, title, isMinor }) =>
      element('th', { title, className: isMinor ? 'minor' : '' }, heading),
    ),
  ];
  return [
    element(
      'p',
      'muted',
      title && element('b', {}, `${title} · `),
      `${arena} · ${matches} of ${scheduled} matches played`,
    ),
    element('progress', { max: scheduled, value: matches, ariaLabel: 'Matches played' }),
    table(headings, rows),
    rated.some(({ provisional }) => provisional) &&
      element('small', 'muted', '? Provisional: it has played too few matches.'),
    ...standings.map(
      ({ agent, forfeits, played, fault }) =>
        forfeits > 0 && element('p', 'fault', `${agent} forfeited ${forfeits} of ${played}, first as ${fault}`),
    ),
  ];
}

export function headToHeadTable({ standings, headToHead }: Table): Child[] {
  const rows = headToHead.map((tallies, row) => [
    entrant(standings[row], row),
    ...tallies.map(({ won, drawn, lost }) => {
      const played = won + drawn + lost;
      if (played === 0) return element('td', 'muted', '·');
      const cell = element('td', won > lost ? 'ahead' : 'behind', `${won}–${drawn}–${lost}`);
      return styled(cell, { margin: Math.abs(won - lost) / played });
    }),
  ]);
  const opponents = standings.map(({ agent }, place) => element('th', { title: agent }, `v ${place + 1}`));
  return [table([element('th', 'name', 'Won–drawn–lost'), ...opponents], rows)];
}
