import { pathToFileURL } from 'node:url';
import { describe, expect, test } from '@jest/globals';
import { build } from 'esbuild';
import { Color, Object3D } from 'three';
import { TEAM_COLOURS } from '../../dist/core/scenery.js';
import { fromRoot, scratchFolder } from '../support/cli.js';

const outfile = scratchFolder().path('parts.mjs');
const parts = ['live/bindings', 'analysis/match-summary', 'match-view/teams', 'match-view/verdict', 'scene/shots'];
const stdin = {
  contents: parts.map((part) => `export * from './${part}.js';`).join(''),
  resolveDir: fromRoot('spectator'),
};
await build({ stdin, outfile, bundle: true, format: 'esm', loader: { '.css': 'empty' } });
const { actionOf, bindingsFor, followShot, inTeamColour, MatchSummary, verdictText } = await import(
  pathToFileURL(outfile).href
);

test('any number of controls get a gamepad button each, and Switch gives way to them', () => {
  const controls = [
    { label: 'Up', keys: ['ArrowUp'] },
    { label: 'Own', keys: ['KeyQ'], gamepad: { button: 5 } },
    ...[...'ABCDEFG'].map((label) => ({ label, keys: [] })),
  ];
  const bindings = bindingsFor(controls, true);
  expect(bindings.map(({ gamepad }) => gamepad?.button)).toEqual([undefined, 5, 0, 1, 2, 3, 4, 6, 7, 8]);
  expect([bindings[0].direction.button, bindings.at(-1).keys]).toEqual([12, ['KeyZ']]);
});

test('of the choices that a slanted stick presses, the firmest wins', () => {
  const controls = [1, 2, 3].map((value) => ({ field: 'move', value, isChoice: true }));
  expect([actionOf(controls, [0.9, 0.2, 0]), actionOf(controls, [0, 0, 0])]).toEqual([{ move: 1 }, { move: 0 }]);
});

test.each([...TEAM_COLOURS, '#ffc933', '#3ee6a8', '#000000', '#ffffff'])(
  'a name on %s has a contrast of 4.5',
  (colour) => {
    const luminances = [];
    const setProperty = (_, value) => {
      const { r, g, b } = new Color(value);
      luminances.push(0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05);
    };
    inTeamColour({ style: { setProperty } }, { scene: { teamColours: [colour] } }, 0);
    expect(Math.max(...luminances) / Math.min(...luminances)).toBeGreaterThanOrEqual(4.5);
  },
);

test('a result names the winning side when both have one name', () => {
  const verdictOn = (...names) => verdictText({ winner: 1, teams: names.map((agent) => ({ agent })) });
  expect([verdictOn('ann', 'ben'), verdictOn('ann', 'ann')]).toEqual(['ben wins', 'ann (side 2) wins']);
});

test("the following camera shows more players of a larger game, and the viewer's own", () => {
  const players = Array.from({ length: 22 }, (_, player) => new Object3D().translateZ(2 + 2 * player));
  const scene = { camera: { area: [44, 68], distance: 10 } };
  const reachWith = (more) => {
    const { target, radius } = followShot({ scene, focus: new Object3D(), halfView: { x: 0.64, y: 0.36 }, ...more });
    return target.z + 0.64 * radius;
  };
  expect(reachWith({ players: players.slice(0, 4) })).toBeLessThan(players[4].position.z);
  expect(reachWith({ players })).toBeGreaterThan(players[4].position.z);
  expect(reachWith({ players, driven: players[8] })).toBeGreaterThan(players[8].position.z);
});

describe("a match's maps", () => {
  const bodies = [{ player: 0 }, { player: 1 }, { player: 2 }, {}];
  const scene = { bodies, camera: { focus: 3 }, maps: { touch: 'hit', shot: 'try', pass: 'feed' } };

  /** Each list is the events of a step, at the end of which every body's z is that step. */
  function summaryOf(...steps) {
    const summary = new MatchSummary({ teams: [2, 1], scene, stepSeconds: 1, seconds: 60 });
    const posesAt = (step) =>
      new Uint8Array(Float32Array.from(bodies.flatMap((_, x) => [x, 0, step, 0, 0, 0, 1])).buffer);
    summary.add([[], ...steps].map((events, step) => ({ step, events, poses: posesAt(step) })));
    return summary;
  }
  const by = (player, type, more) => ({ type, player, team: Number(player === 2), ...more });
  const goal = (team) => ({ type: 'goal', team });

  // prettier-ignore
  test.each([
    ['a shot scores with its goal', [[by(0, 'hit'), by(0, 'try')], [goal(0)]], [true]],
    ['even off the keeper', [[by(0, 'try')], [by(2, 'hit')], [goal(0)]], [true]],
    ['but not if it is then pushed in', [[by(0, 'try')], [by(1, 'hit')], [goal(0)]], [false]],
    ["nor with the other side's goal, or a later one", [[by(0, 'try')], [goal(1)], [goal(0)]], [false]],
    ['and a rebound is a shot of its own', [[by(0, 'try')], [by(1, 'try'), goal(0)]], [false, true]],
  ])('%s', (_, steps, scored) => {
    expect(summaryOf(...steps).shots.map(({ hasScored }) => hasScored)).toEqual(scored);
  });

  test('a shot is where the ball was before its step, and passes and events are counted by player', () => {
    const feed = by(0, 'feed', { receiver: 1 });
    const { players, shots } = summaryOf([feed], [feed], [by(1, 'try')]);
    expect(shots).toMatchObject([{ place: [3, 2], seconds: 3, player: { number: 2 } }]);
    expect([players[0].passes.get(players[1]), players[1].passes.size, players[0].counts.get('feed')]).toEqual([
      2, 0, 2,
    ]);
    expect(players[2].places).toEqual([0, 1, 2, 3].map((step) => [2, step]));
  });
});
