import type { MatchListing, RecordingListing } from '../../server/wire.js';
import { pageOf } from '../addresses.js';
import { element, link, type Child } from '../dom.js';
import { clockText, figureText, scoreText, timeText } from '../format.js';

export function matchCards(matches: readonly MatchListing[], mayPlay: boolean): Child[] {
  if (matches.length > 0) return matches.map((match) => matchCard(match, mayPlay));
  return [element('p', 'muted', 'Nothing is being played.', mayPlay && ' Start a match.')];
}

function matchCard(match: MatchListing, mayPlay: boolean): HTMLElement {
  const { roomId, arena, agents, state, openSeats, score, seconds, spectators } = match;
  const status = state === 'waiting' ? 'Waiting' : clockText(seconds);
  const details = [arena, !match.realTime && 'lockstep', spectators > 0 && `${spectators} watching`].filter(Boolean);
  const sides = agents.map((agent, team) =>
    element(
      'p',
      'contender',
      openSeats.includes(team) ? element('span', 'muted', 'Open seat') : element('span', 'name', agent),
      element('b', {}, figureText(score[team])),
    ),
  );
  return element(
    'article',
    'match',
    element('header', {}, element('span', `status ${state}`, status), element('span', 'muted', details.join(' · '))),
    ...sides,
    element(
      'div',
      'actions',
      mayPlay && openSeats.length > 0 && link(pageOf('seat', roomId), 'button primary', 'Take the seat'),
      link(pageOf('match', roomId), 'button', 'Watch'),
    ),
  );
}

export function recordingLinks(recordings: readonly RecordingListing[]): Child[] {
  if (recordings.length === 0) return [element('p', 'muted', 'Finished matches appear here.')];
  return recordings.map(({ id, title, score, arena, time, counted }) => {
    const details = [arena, time && timeText(time), counted !== undefined && (counted ? 'counted' : 'friendly')];
    return link(
      pageOf(score ? 'result' : 'recording', id),
      'recording',
      element('span', { className: 'name', title }, title),
      score && element('b', {}, scoreText(score)),
      arena && element('small', 'muted', details.filter(Boolean).join(' · ')),
    );
  });
}
