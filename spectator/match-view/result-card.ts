import type { MatchResult } from '../../server/wire.js';
import { element, notice, type Child } from '../dom.js';
import { figureText, scoreText, wordsOf } from '../format.js';

export function resultCard({ score, winner, teams }: MatchResult, ...actions: Child[]): HTMLElement {
  const faults = teams
    .filter(({ status }) => status !== 'ok')
    .map(({ status, message }) => element('p', 'fault', `Forfeit (${status}). `, message));
  const card = notice(
    teams.length === 1 ? 'Finished' : winner === null ? 'Drawn' : `${teams[winner].agent} wins`,
    element('p', 'final-score', scoreText(score)),
    ...faults,
    statsTable(teams),
    element('div', 'actions', ...actions),
  );
  card.classList.add('result');
  return card;
}

function statsTable(teams: MatchResult['teams']): HTMLElement {
  const row = (heading: string, [first, ...others]: HTMLElement[]): HTMLElement =>
    element('tr', {}, first, element('th', 'muted', heading), ...others);
  const names = teams.map(({ agent }) => element('th', { className: 'name', title: agent }, agent));
  const figures = (stat: string): HTMLElement[] => teams.map(({ stats }) => element('td', {}, figureText(stats[stat])));
  const rows = Object.keys(teams[0].stats).map((stat) => row(wordsOf(stat), figures(stat)));
  return element('table', {}, row('', names), ...rows);
}
