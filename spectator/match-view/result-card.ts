import type { MatchDescription, MatchResult } from '../../server/wire.js';
import { element, notice, type Child } from '../dom.js';
import { figureText, scoreText, wordsOf } from '../format.js';
import './result-card.css';
import { inTeamColour } from './teams.js';
import { forfeitNotes, namesIn, sideNames, verdictText } from './verdict.js';

/** A visitor who comes just after the end has no `view`, and so is shown no colours. */
export function resultCard(result: MatchResult, view: MatchDescription | undefined, ...actions: Child[]): HTMLElement {
  const card = notice(
    verdictText(result),
    element('p', 'final-score', scoreText(result.score)),
    element('div', 'details', ...forfeitNotes(result), statsTable(result, view)),
    element('div', 'actions', ...actions),
  );
  card.classList.add('result');
  return card;
}

function statsTable(result: MatchResult, view?: MatchDescription): HTMLElement {
  const { teams } = result;
  const row = (heading: string, cells: HTMLElement[]): HTMLElement => {
    const middle = teams.length === 2 ? 1 : 0;
    return element('tr', {}, ...cells.toSpliced(middle, 0, element('th', 'muted', heading)));
  };
  const names = sideNames(namesIn(result)).map((title, team) => {
    const name = element('th', { className: 'side', title }, title);
    return view ? inTeamColour(name, view, team) : name;
  });
  const figures = (stat: string): HTMLElement[] => teams.map(({ stats }) => element('td', {}, figureText(stats[stat])));
  const rows = Object.keys(teams[0].stats).map((stat) => row(wordsOf(stat), figures(stat)));
  return element('table', {}, row('', names), ...rows);
}
