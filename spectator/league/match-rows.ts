import type { Trial } from '../../server/service/class-wire.js';
import type { MatchResult } from '../../server/wire.js';
import { pageOf } from '../addresses.js';
import { element, link, type Child } from '../dom.js';
import { figureText, scoreText } from '../format.js';
import { badge, when } from '../sheet/parts.js';

type Listed = MatchResult & { readonly recordingId: string; readonly at: string };

/** Adds to the names of an entrant's own sides which versions they were. */
export function withVersions(trial: Trial): Trial {
  const teams = trial.teams.map((team, side) => {
    const version = side === 0 ? trial.version : trial.againstVersion;
    return version ? { ...team, agent: `${team.agent} v${version}` } : team;
  });
  return { ...trial, teams };
}

function outcomeBadge({ teams, winner }: MatchResult, side: number): HTMLElement {
  const { status } = teams[side];
  if (status !== 'ok') return badge(status, 'bad');
  if (teams.length === 1) return badge('Played');
  return winner === null ? badge('Drew') : winner === side ? badge('Won', 'good') : badge('Lost', 'bad');
}

/** A match as one of its sides sees it. It leads to the match's page. */
export function matchRow(match: Listed, side: number, note: Child): HTMLElement {
  const { teams, score, recordingId, at, seed } = match;
  const others = new Set(teams.flatMap(({ agent }, index) => (index === side ? [] : agent)));
  return link(
    pageOf('result', recordingId),
    'match-row',
    outcomeBadge(match, side),
    element('span', 'name', others.size > 0 ? `v ${[...others].join(', ')}` : `Seed ${seed}`),
    element('b', {}, teams.length === 2 ? scoreText([score[side], score[1 - side]]) : figureText(score[side])),
    element('small', 'muted', note, note && ' · ', when(at)),
  );
}
