// What each player saw at each step, and what it then did.
import { nameFields } from '../../agents/bot.js';
import { layOut, type Layout } from '../../core/layout.js';
import { POSE_SIZE } from '../../core/scene.js';
import type { Playback } from '../match/playback.js';
import { teamsOfPlayers } from '../match/tracker.js';
import type { TrackedStep } from '../match/tracking.js';
import { agentAt, columnsOf, isLast, type Row, type Table } from './table.js';

const ACTION = 'action.';

interface Step {
  readonly step: number;
  readonly seconds: number;
  readonly score: readonly number[];
  readonly events: readonly object[];
  readonly poses: Float32Array;
  readonly observations: Float32Array;
  /** The last step has none. */
  readonly actions?: Float32Array;
}

/**
 * A step's actions are known only at the next, so each is given out one step late. A step has the events since the one
 * before it. Where events are shown, the match's last step is given at any rate if it brings some, such as a winning goal.
 */
function stepsOf(playback: Playback, showsEvents: boolean): (tracked: TrackedStep) => Step[] {
  const { size } = layOut(playback.rules.observation);
  let held: Step | undefined;
  const unshown: object[] = [];
  return (tracked) => {
    const { simulation, recorder, positions, poses, players } = tracked;
    const ready: Step[] = held ? [{ ...held, actions: recorder.actions }] : [];
    held = undefined;
    if (!tracked.isInRange) return ready;
    if (showsEvents) unshown.push(...simulation.events);
    if (!tracked.isSampled && !(isLast(playback, tracked) && unshown.length > 0)) return ready;
    const observations = new Float32Array(players.length * size);
    for (const { player } of players) simulation.observe(player, observations, player * size);
    const { step, seconds } = positions;
    const [score, events] = [[...simulation.score], unshown.splice(0)];
    held = { step, seconds, score, events, poses: poses.slice(), observations };
    return isLast(playback, tracked) ? [...ready, held] : ready;
  };
}

/** A row for each player at each step. */
export const stepRows = (hasManyMatches: boolean): Table => ({
  keys: [...(hasManyMatches ? ['match'] : []), 'step', 'seconds', 'player', 'team', 'agent'],
  fieldsOf: ({ playback: { rules } }) => [...columnsOf('', rules.observation), ...columnsOf(ACTION, rules.action)],
  rowsOf({ playback, number: match }, isChosen) {
    const { rules } = playback;
    const [seen, done] = [columnsOf('', rules.observation), columnsOf(ACTION, rules.action)].map((columns) => ({
      size: columns.length,
      chosen: [...columns.entries()].filter(([, name]) => isChosen(name)),
    }));
    const teams = teamsOfPlayers(rules.teams);
    const next = stepsOf(playback, false);
    return (tracked) =>
      next(tracked).flatMap(({ step, seconds, observations, actions }) =>
        teams.map((team, player) => {
          const row: Row = {};
          for (const [at, name] of seen.chosen) row[name] = observations[player * seen.size + at];
          for (const [at, name] of done.chosen) row[name] = actions?.[player * done.size + at];
          return Object.assign(row, { match, step, seconds, player, team, agent: agentAt(playback, player, step) });
        }),
      );
  },
});

const WHOLE_FIELDS = ['score', 'events', 'poses'];

/** A line for the match, and then one for each step. */
export const stepLines = (hasManyMatches: boolean): Table => ({
  keys: [],
  isNested: true,
  fieldsOf: ({ playback: { rules } }) => [
    ...WHOLE_FIELDS,
    ...rules.observation.map(({ name }) => name),
    ...rules.action.map(({ name }) => ACTION + name),
  ],
  rowsOf({ playback, number }, isChosen) {
    const { replay, arena, rules, setup } = playback;
    const match = hasManyMatches ? number : undefined;
    const bodies = arena.scene(setup).bodies.map(({ name }) => name);
    const header = { ...replay.result, match, options: setup.options, loadouts: setup.loadouts, bodies };
    const namer = (prefix: string, layout: Layout): ((flat?: Float32Array) => unknown) => {
      const fields = layout.fields.filter(({ name }) => isChosen(prefix + name));
      return (flat) => (flat && fields.length > 0 ? nameFields({ ...layout, fields }, flat) : undefined);
    };
    const [nameSeen, nameDone] = [namer('', layOut(rules.observation)), namer(ACTION, layOut(rules.action))];
    const lineOf = ({ step, seconds, score, events, poses, observations, actions }: Step): Row => ({
      match,
      step,
      seconds,
      ...(isChosen('score') && { score }),
      ...(isChosen('events') && { events }),
      ...(isChosen('poses') && {
        poses: bodies.map((_, body) => [...poses.subarray(body * POSE_SIZE, (body + 1) * POSE_SIZE)]),
      }),
      observations: nameSeen(observations),
      actions: nameDone(actions),
    });
    const next = stepsOf(playback, isChosen('events'));
    return (tracked) => [...(tracked.recorder.steps === 0 ? [header] : []), ...next(tracked).map(lineOf)];
  },
});
