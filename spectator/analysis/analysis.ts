// A match's heat maps, shot maps and pass networks, and the stats of each player.
import type { Recording } from '../../server/wire.js';
import { element, svg, type Child } from '../dom.js';
import { clockText, countText } from '../format.js';
import { inTeamColour } from '../match-view/teams.js';
import { sideNames } from '../match-view/verdict.js';
import './analysis.css';
import { GroundPlan } from './ground-plan.js';
import { heatMap } from './heat-map.js';
import { MatchSummary, type PlayerSummary } from './match-summary.js';
import { passNetwork } from './pass-network.js';

const SHOT_RADIUS = 1.4;

interface Side {
  readonly team: number;
  readonly name: string;
  readonly players: readonly PlayerSummary[];
}

/** What goes beside a side's name, and its map. */
type Figure = readonly [caption: Child, map: Node];

function heatFigure(plan: GroundPlan, { name, players }: Side): Figure {
  const draw = (shown: readonly PlayerSummary[]): Element => {
    const map = plan.draw(`Heat map of ${name}`);
    const places = shown.flatMap((player) => player.places);
    map.firstChild!.after(heatMap(plan, places));
    return map;
  };
  const holder = element('div', {}, draw(players));
  const choices = ['All players', ...players.map(({ number }) => `Player ${number}`)].map((text) => new Option(text));
  const picker = element('select', { ariaLabel: `Players of ${name}` }, ...choices);
  picker.onchange = () =>
    holder.replaceChildren(draw(picker.selectedIndex === 0 ? players : [players[picker.selectedIndex - 1]]));
  return [players.length > 1 && picker, holder];
}

function shotFigure(plan: GroundPlan, { name, team }: Side, summary: MatchSummary): Figure {
  const shots = summary.shots.filter(({ player }) => player.team === team);
  const marks = shots.map(({ player, place, seconds, hasScored }) => {
    const { x, y } = plan.spotOf(place);
    const title = svg('title', {}, `Player ${player.number} at ${clockText(seconds)}`);
    return svg('circle', { class: hasScored ? 'shot scored' : 'shot', cx: x, cy: y, r: SHOT_RADIUS }, title);
  });
  const caption = `${countText(shots.length, 'shot')}, ${shots.filter(({ hasScored }) => hasScored).length} scored`;
  const others = summary.otherGoals.get(team);
  return [
    others ? `${caption}, ${countText(others, 'other goal')}` : caption,
    plan.draw(`Shot map of ${name}`, ...marks),
  ];
}

const passCounts = (players: readonly PlayerSummary[]): number[] =>
  players.flatMap(({ passes }) => [...passes.values()]);

function passFigure(plan: GroundPlan, { name, players }: Side, most: number): Figure {
  const total = passCounts(players).reduce((sum, count) => sum + count, 0);
  return [
    countText(total, 'pass', 'passes'),
    plan.draw(`Pass network of ${name}`, ...passNetwork(plan, players, most)),
  ];
}

function playersTable({ players }: Side, tallies: Readonly<Record<string, string>>): Figure {
  const headings = ['Player', ...Object.values(tallies)].map((text) => element('th', { scope: 'col' }, text));
  const rows = players.map(({ number, counts }) => {
    const cells = Object.keys(tallies).map((type) => element('td', {}, String(counts.get(type) ?? 0)));
    return element('tr', {}, element('th', { scope: 'row' }, String(number)), ...cells);
  });
  const table = element(
    'table',
    {},
    element('thead', {}, element('tr', {}, ...headings)),
    element('tbody', {}, ...rows),
  );
  return [undefined, element('div', 'tallies', table)];
}

/** There is none where no player has a place, as in a game that is only a picture. */
export function drawAnalysis(summary: MatchSummary): HTMLElement | undefined {
  const { view, players } = summary;
  const sides = sideNames(view.agents)
    .map((name, team) => ({
      team,
      name,
      players: players.filter((player) => player.team === team && player.places.length > 0),
    }))
    .filter((side) => side.players.length > 0);
  if (sides.length === 0) return undefined;

  const part = (title: string, legend: string, figureOf: (side: Side) => Figure): HTMLElement => {
    const figures = sides.map((side) => {
      const [caption, map] = figureOf(side);
      const name = element('b', { className: 'name', title: side.name }, side.name);
      return inTeamColour(element('figure', {}, element('figcaption', {}, name, caption), map), view, side.team);
    });
    return element('section', {}, element('h3', {}, title), element('p', 'muted', legend), ...figures);
  };
  const plan = new GroundPlan(view.scene);
  const { shot, pass, tallies } = view.scene.maps ?? {};
  const most = Math.max(...passCounts(players));
  return element(
    'section',
    'analysis',
    part('Heat maps', 'Where the players spent their time. Yellow is the most.', (side) => heatFigure(plan, side)),
    shot &&
      part('Shot maps', 'Where each shot was struck. A filled one scored.', (side) => shotFigure(plan, side, summary)),
    pass &&
      sides.some((side) => side.players.length > 1) &&
      part('Pass networks', 'Completed passes between players, who stand near their mean places.', (side) =>
        passFigure(plan, side, most),
      ),
    tallies && part('Players', 'By the numbers on their tags.', (side) => playersTable(side, tallies)),
  );
}

export function analysis({ view, frames }: Recording): HTMLElement | undefined {
  const summary = new MatchSummary(view);
  summary.add(frames);
  return drawAnalysis(summary);
}
