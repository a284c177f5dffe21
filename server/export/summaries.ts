// The tables that say what happened, and where.
import type { Vector3 } from '../../core/scene.js';
import { verdictOf } from '../tournament/standings.js';
import { agentAt, isLast, type Row, type Table } from './table.js';

const AXES = ['x', 'y', 'z'];
const FOCUS = 'focus.';
const PLACES = [...AXES, ...AXES.map((axis) => FOCUS + axis)];

const toMillimetre = (metres: number): number => Math.round(1000 * metres) / 1000;

const cellsOf = (place?: Vector3, prefix = ''): Row =>
  Object.fromEntries(place?.map((metres, axis) => [prefix + AXES[axis], toMillimetre(metres)]) ?? []);

export const events: Table = {
  keys: ['match', 'step', 'seconds', 'type', 'player', 'team', 'agent'],
  fieldsOf: () => ['receiver', ...PLACES],
  rowsOf:
    ({ playback, number: match }) =>
    ({ events, players, isInRange }) =>
      (isInRange ? events : []).map(({ place, focus, ...event }) => {
        const { player = -1, team = players[player]?.team, step } = event;
        // An own goal counts for the other side, and so bears that side's name.
        const isOwnSide = team !== undefined && players[player]?.team === team;
        const agent = isOwnSide ? agentAt(playback, player, step - 1) : playback.replay.result.teams[team]?.agent;
        return { ...event, match, team, agent, ...cellsOf(place), ...cellsOf(focus, FOCUS) };
      }),
};

export const positions: Table = {
  keys: ['match', 'step', 'seconds', 'player', 'team', 'agent'],
  fieldsOf: () => PLACES,
  rowsOf:
    ({ playback, number: match }) =>
    ({ positions: { step, seconds, players: places, focus }, players, isSampled }) =>
      (isSampled ? players : []).map(({ player, team }) => ({
        ...{ match, step, seconds, player, team, agent: agentAt(playback, player, step) },
        ...cellsOf(places[player]),
        ...cellsOf(focus, FOCUS),
      })),
};

export const players: Table = {
  keys: ['match', 'player', 'team', 'agent'],
  counts: 'events.',
  fieldsOf: () => ['distance', 'events'],
  rowsOf:
    ({ playback, number: match }) =>
    (step) =>
      (isLast(playback, step) ? step.players : []).map(({ player, team, distance, events }) => ({
        ...{ match, player, team, agent: agentAt(playback, player) },
        distance: step.positions.players[player] && toMillimetre(distance),
        ...Object.fromEntries([...events].map(([type, count]) => [`events.${type}`, count])),
      })),
};

const statsIn = (stats: Record<string, number>): Row =>
  Object.fromEntries(Object.entries(stats).map(([name, value]) => [`stats.${name}`, value]));

/** A row for each side of each match. */
export const matches: Table = {
  keys: ['match', 'team', 'agent'],
  fieldsOf: ({ playback: { replay } }) => [
    ...['score', 'result', 'status', 'seconds', 'arena', 'seed', 'replay'],
    ...replay.result.teams.flatMap(({ stats }) => Object.keys(statsIn(stats))),
  ],
  rowsOf({ playback, number: match, file }) {
    const { teams, score, winner, seconds, arena, seed } = playback.replay.result;
    return (step) =>
      (isLast(playback, step) ? teams : []).map(({ agent, status, stats }, team) => ({
        ...{ match, team, agent, score: score[team], status, seconds, arena, seed, replay: file },
        result: teams.length > 1 ? verdictOf(winner, team) : undefined,
        ...statsIn(stats),
      }));
  },
};
