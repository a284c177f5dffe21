import { describe, expect, test } from '@jest/globals';
import { isDown } from '../../dist/core/bodies/humanoid/footing.js';
import { FRAMES_SIZE } from '../../dist/core/bodies/humanoid/kinematics.js';
import { MOTION, standingPose, STANDING_HEAD_HEIGHT } from '../../dist/core/bodies/humanoid/poses.js';
import { bodyIndex, POSE } from '../../dist/core/bodies/humanoid/skeleton.js';
import { football } from '../../dist/arenas/football/rules/arena.js';
import { footballV1 } from '../../dist/arenas/football/rules/earlier-versions.js';
import { pitchOf } from '../../dist/arenas/football/rules/pitch.js';
import { Footing } from '../../dist/arenas/football/rules/referee.js';
import { FootballScorer } from '../../dist/arenas/football/rules/scorer.js';
import { Vec3 } from '../../dist/core/math/vec3.js';
import { readReplay, verifyReplay } from '../../dist/index.js';
import { fromRoot } from '../support/cli.js';
import { newGame, pileUp, play, positionOf } from './support.js';

const [ROLLS, PLACED, FIRST_SCORES, SECOND_SCORES] = [
  () => {},
  (scorer) => scorer.ballPlaced(),
  (scorer) => scorer.goal(0),
  (scorer) => scorer.goal(1),
];

/**
 * Each contact is [tick, player, the ball's z, its velocity], and leaves that player beside the ball. One of the
 * functions above may stand for the player. There are 60 ticks a second.
 */
function scorerAfter(contacts) {
  const players = [0, 1, 2, 3].map(() => ({ pose: [0, 0, 0] }));
  const scorer = new FootballScorer([2, 2], pitchOf({}), players);
  for (const [tick, player, z = 0, velocity = [0, 0, 0]] of contacts) {
    while (scorer.state.ticks < tick) scorer.tick();
    const ball = { position: new Vec3(0, 0.11, z), velocity: new Vec3(...velocity) };
    if (typeof player === 'function') player(scorer);
    else {
      players[player].pose[2] = z;
      scorer.contact(player, ball);
    }
    scorer.ballMoved(ball);
  }
  return scorer;
}

const statsAfter = (contacts) => scorerAfter(contacts).state.stats;

describe('completed passes, saves and tackles', () => {
  const PASS = { type: 'completedPass', team: 0, player: 0, receiver: 1 };
  const SAVE = { type: 'save', team: 1, player: 3 };
  const TACKLE = { type: 'tackle', team: 1, player: 2 };
  const SHOT = [0, 0, 4, [0, 0, 9]];

  // prettier-ignore
  test.each([
    ['a pass of 3 m is completed by the next touch', [[0, 0, 0], [60, 1, 3], [90, 1, 4]], [PASS]],
    ["or by the passer's", [[0, 0, 0], [60, 1, 3], [90, 0, 4]], [PASS]],
    ['or by a goal', [[0, 0, 0], [60, 1, 3], [90, FIRST_SCORES]], [PASS]],
    ['and only once', [[0, 0, 0], [60, 1, 3], [90, 1, 4], [120, 1, 5], [130, FIRST_SCORES]], [PASS]],
    ['a shorter one is not', [[0, 0, 0], [60, 1, 2.99], [90, 1, 4]], []],
    ['nor one whose first touch only goes on', [[0, 0, 0], [60, 1, 3], [70, 1, 4], [80, 2, 8]], []],
    ['nor one that an opponent then takes', [[0, 0, 0], [60, 1, 3], [90, 2, 8], [120, 1, 2]], []],
    ['nor one before an own goal', [[0, 0, 0], [60, 1, 3], [90, SECOND_SCORES]], []],
    ['nor one before a restart', [[0, 0, 0], [60, 1, 3], [70, PLACED], [120, 1, 0]], []],
    ['a shot that is stopped in the area is a save after 2 s', [SHOT, [40, 3, 10], [160, ROLLS]], [SAVE]],
    ['and still is if the rebound is scored', [SHOT, [40, 3, 10], [80, 1, 9], [90, FIRST_SCORES]], [SAVE]],
    ['it is none if it goes in', [SHOT, [40, 3, 10], [159, FIRST_SCORES], [400, ROLLS]], []],
    ['nor outside the area', [SHOT, [20, 3, 7.9], [400, ROLLS]], []],
    ['nor once it has come off the post', [SHOT, [50, ROLLS, 11, [0, 0, -5]], [60, 3, 10], [400, ROLLS]], []],
    ['nor if it was too slow for a shot', [[0, 0, 9, [0, 0, 3]], [40, 3, 11], [400, ROLLS]], []],
    ['taking the ball from a dribbler and keeping it is a tackle', [[0, 0, 0], [30, 0, 1], [50, 2, 2.5], [90, 2, 2]], [TACKLE]],
    ['losing it again is not', [[0, 0, 0], [30, 0, 1], [50, 2, 2], [70, 0, 2], [110, 2, 7]], []],
    ['nor is taking a ball that has run loose', [[0, 0, 0], [30, 0, 1], [50, 2, 2.6], [90, 2, 2]], []],
    ['nor one that the opponent had only just met', [[0, 0, 1], [50, 2, 2], [90, 2, 2]], []],
  ])('%s', (_, contacts, expected) => {
    const { events, state } = scorerAfter(contacts);
    expect(events.filter(({ type }) => [PASS, SAVE, TACKLE].some((play) => play.type === type))).toEqual(expected);
    const [first, second] = state.stats;
    expect([first.completedPasses, second.saves, second.tackles]).toEqual(
      [PASS, SAVE, TACKLE].map((play) => Number(expected.includes(play))),
    );
  });

  test('a replay verifies without them, but not with a wrong one, or without any other', async () => {
    const replay = await readReplay(fromRoot('test/fixtures/football-v3-uneven.replay'));
    const verifiesWith = async (change) => {
      const teams = replay.result.teams.map((team) => ({ ...team, stats: change(team.stats) }));
      return (await verifyReplay({ ...replay, result: { ...replay.result, teams } })).ok;
    };
    expect(replay.result.teams[0].stats).not.toHaveProperty('saves');
    expect(await verifiesWith((stats) => stats)).toBe(true);
    expect(await verifiesWith((stats) => ({ ...stats, saves: 9 }))).toBe(false);
    expect(await verifiesWith((stats) => ({ ...stats, falls: undefined }))).toBe(false);
  });
});

describe('touches, passes and shots', () => {
  // prettier-ignore
  test.each([
    ['contacts half a second apart are two touches', [[0, 0], [30, 0]], { touches: 2 }],
    ['closer ones are one, however long they go on', [[0, 0], [29, 0], [58, 0]], { touches: 1 }],
    ['each player has touches of its own', [[0, 0], [1, 1]], { touches: 2, passes: 0 }],
    ["a team-mate's touch 2 m on is a pass", [[0, 0, 0], [60, 1, 2]], { passes: 1 }],
    ['a shorter one is not', [[0, 0, 0], [60, 1, 1.99]], { passes: 0 }],
    ["nor is one that is measured from the dribble's start", [[0, 0, 0], [20, 0, 1], [60, 1, 2.5]], { passes: 0 }],
    ['nor one that an opponent touched', [[0, 0, 0], [30, 2, 1], [60, 1, 4]], { passes: 0 }],
    ['nor one to oneself', [[0, 0, 0], [60, 0, 4]], { passes: 0 }],
    ['a hard touch towards goal is one shot', [[0, 0, 4, [0, 0, 9]], [1, 0, 4, [0, 0, 12]]], { shots: 1 }],
    ['an opponent who interrupts it adds none', [[0, 0, 4, [0, 0, 9]], [1, 2, 4], [2, 0, 4, [0, 0, 9]]], { touches: 1, shots: 1 }],
    ["a team-mate's shot takes none away", [[0, 0, 4], [1, 1, 4, [0, 0, 9]], [2, 0, 4, [0, 0, 9]]], { touches: 2, shots: 2 }],
    ['a wide one is none', [[0, 0, 4, [4, 0, 9]]], { shots: 0 }],
    ['nor is a dribble', [[0, 0, 10, [0, 0, 3]]], { shots: 0 }],
    ["nor one at the player's own goal", [[0, 0, -4, [0, 0, -9]]], { shots: 0 }],
  ])('%s', (_, contacts, expected) => {
    expect(statsAfter(contacts)[0]).toMatchObject(expected);
  });

  test('possession goes to the team that touched the ball last', () => {
    const stats = statsAfter([
      [60, 0],
      [180, 2],
      [210, 3],
    ]);
    expect(stats.map(({ possession }) => possession)).toEqual([expect.closeTo(2), expect.closeTo(0.5)]);
  });

  test('a ball that rebounds off one player to a team-mate is two touches and a pass', () => {
    const game = newGame();
    game.placePlayer(2, standingPose(5, 0));
    game.placePlayer(3, standingPose(5, 2.6, Math.PI));
    game.placeBall(new Vec3(5, 1.1, 0.5), new Vec3(0, 0, -30));
    expect(play(game, 12).filter(({ type }) => type === 'pass')).toEqual([{ type: 'pass', team: 1, player: 2 }]);
    expect([game.stats(0).touches, game.stats(1).touches, game.stats(1).passes]).toEqual([0, 2, 1]);
    game.dispose();
  });

  test('a ball that flies close by is no touch', () => {
    const game = newGame({}, [1, 0]);
    game.placePlayer(0, standingPose());
    game.placeBall(new Vec3(0.36, 0, 1), new Vec3(0, 0, -10));
    expect(play(game, 8)).toEqual([]);
    game.dispose();
  });

  test('distance is how far the pelvis went, and not how far it was moved', () => {
    const game = newGame({}, [1, 0]);
    const pose = standingPose(5, 5).with(POSE.position + 1, 20);
    game.placePlayer(0, pose, new Float64Array(MOTION.size).with(MOTION.velocity, -3));
    play(game, 30);
    expect(game.stats(0).distance).toBe(3);
    game.dispose();
  });
});

describe('falls and get-ups', () => {
  /** Each spell is [the head's share of its standing height, steps]. */
  function changesOver(spells) {
    const footing = new Footing();
    return spells.flatMap(([share, steps]) => {
      const frames = new Float64Array(FRAMES_SIZE).with(7 * bodyIndex('head') + 1, share * STANDING_HEAD_HEIGHT);
      return Array.from({ length: steps }, () => footing.follow({ frames }) ?? []).flat();
    });
  }

  // prettier-ignore
  test.each([
    ['a crouch is no fall', [[0.51, 99], [1, 99]], []],
    ['a second on its feet is a get-up', [[0.49, 1], [1, 31], [0.49, 1]], ['fall', 'getUp', 'fall']],
    ['less is not, and the next tumble is the same fall', [[0.2, 9], [1, 30], [0.2, 9], [1, 30]], ['fall']],
    ['kneeling is not standing', [[0.2, 9], [0.75, 99]], ['fall']],
  ])('%s', (_, spells, expected) => {
    expect(changesOver(spells)).toEqual(expected);
  });

  test.each([
    ['leaves it down', football, true],
    ['in version 1 stands it up', footballV1, false],
  ])('a kick-off takes a fallen player to its place, and %s', (_, arena, staysDown) => {
    const game = arena.create({ options: arena.options.parse({ players: 1 }), seed: 1 });
    pileUp(game);
    game.placeBall(new Vec3(0, 0, 11.9), new Vec3(0, 0, 12));
    expect(play(game, 2).map(({ type }) => type)).toEqual(['goal']);
    expect([game.hasFallen(0), isDown(game.players[0])]).toEqual([staysDown, staysDown]);
    expect(game.players[0].pose[2]).toBeLessThan(-3);
    game.dispose();
  });

  test('the referee helps a player up after 8 s, which is a fall with no get-up', () => {
    const game = newGame({}, [1, 0]);
    while (!game.hasFallen(0)) play(game, 1);
    expect(play(game, 239)).toEqual([]);
    expect(play(game, 1)).toEqual([{ type: 'helpedUp', team: 0, player: 0 }]);
    expect(game.players[0].pose[1]).toBeGreaterThan(0.9);
    play(game, 40);
    expect(game.stats(0)).toMatchObject({ falls: 1, getUps: 0 });
    game.dispose();
  });

  test('with standUpAfter=0 it stays down', () => {
    const game = newGame({ standUpAfter: 0 }, [1, 0]);
    expect(play(game, 450).map(({ type }) => type)).toEqual(['fall']);
    game.dispose();
  });

  test('players that are helped out of a pile stand clear of each other', () => {
    const game = newGame({ players: 3, standUpAfter: 1 });
    pileUp(game);
    for (let helped = 0; helped < 6;) {
      for (const { player } of play(game, 1).filter(({ type }) => type === 'helpedUp')) {
        const [own, ...others] = [player, ...game.players.keys()].map((who) => positionOf(game.players[who].pose, 0));
        const near = others.filter(({ x, z }) => Math.hypot(x - own.x, z - own.z) < 0.7);
        expect(near).toEqual([own]);
        helped++;
      }
    }
    game.dispose();
  });
});
