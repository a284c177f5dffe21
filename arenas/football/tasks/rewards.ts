// The rewards of every football task. Shaping goes by velocities, so that the jump to a kick-off earns nothing.
import { HEAD_HEIGHT, isDown, isStanding } from '../../../core/bodies/humanoid/footing.js';
import { STANDING_HEAD_HEIGHT } from '../../../core/bodies/humanoid/poses.js';
import { stepsIn } from '../../../core/bodies/humanoid/rig.js';
import { clamp, length2, Vec3 } from '../../../core/math/index.js';
import { oneFor } from '../../../training/tasks/event-rewards.js';
import type { StepReward } from '../../../training/tasks/task.js';
import { attackSign } from '../rules/pitch.js';
import { SHORTEST_PASS } from '../rules/scorer.js';
import { gapToBall, type FootballGame } from './game.js';
import { prospectOf } from './prospect.js';
import { speedToStrike } from './steering.js';

type Measure = StepReward<FootballGame>;

/** In metres. */
const SHORT_PASS = 4;
/** The race is to where the ball will be in `lead` seconds. In metres: a fallen player's handicap, and a telling lead. */
const RACE = { lead: 1, down: 4, doubt: 1.2 };
/** A player heads for where the ball will be: so many seconds on for each metre that it has to go, up to a most. */
const LEAD = { aMetre: 0.25, most: 1 };
/** In metres from the pelvis to the ball. */
const LAST_STRIDES = { from: 1.3, over: 0.8 };
/** A shot that is blocked within this is still its striker's doing. */
const STEPS_TO_BLOCK = stepsIn(0.6);

const [meeting, way, vector] = Array.from({ length: 3 }, () => new Vec3());

export { goal } from '../../../training/tasks/event-rewards.js';
/** 1 when it falls. */
export const fall = oneFor('fall');

/** 1 in each step that it is down. Give it a negative weight. */
export const down: Measure = ({ play }, player) => Number(isDown(play.players[player]));

/** In each step that it is not standing: 1.5 flat on the ground, and less as its head rises. A cost too. */
export const low: Measure = ({ play: { players } }, player) =>
  isStanding(players[player]) ? 0 : 1.5 - players[player].frames[HEAD_HEIGHT] / STANDING_HEAD_HEIGHT;

/** Metres that it ran on its way to strike the ball at goal. Only the team's closest earns it, so the others keep their places. */
export const reach: Measure = (game, player, team) => {
  const { play } = game;
  const { halfWidth, halfLength } = play.pitch;
  const gap = gapToBall(game, player);
  for (let other = 0; other < play.players.length; other++) {
    if (play.teamOf(other) === team && !play.hasFallen(other) && gapToBall(game, other) < gap) return 0;
  }
  meeting.copy(play.ball.position).add(play.ball.velocity, Math.min(LEAD.most, LEAD.aMetre * gap));
  meeting.set(clamp(meeting.x, -halfWidth, halfWidth), 0, clamp(meeting.z, -halfLength, halfLength));
  way.set(0, 0, attackSign(team) * halfLength).subtract(meeting);
  return game.stepSeconds * speedToStrike(game, player, meeting, way.normalise());
};

/** `reach`, but not of the last strides, which must fit the ball. So it can weigh enough to be heard among touches. */
export const sprint: Measure = (game, player, team) =>
  clamp((gapToBall(game, player) - LAST_STRIDES.from) / LAST_STRIDES.over, 0, 1) * reach(game, player, team);

/** Metres that the ball went towards the opponents' goal and from the team's own, as a mean of the two. */
export const ballAdvance: Measure = ({ play: { ball, pitch }, stepSeconds }, _, team) => {
  const { x, z } = ball.position;
  const speedTowards = (line: number): number =>
    vector
      .set(-x, 0, line - z)
      .normalise()
      .dot(ball.velocity);
  return (attackSign(team) * stepSeconds * (speedTowards(pitch.halfLength) - speedTowards(-pitch.halfLength))) / 2;
};

/** 1 for each of the team's players when it completes a pass. */
export const pass: Measure = ({ events }, _, team) =>
  Number(events.some((event) => event.type === 'pass' && event.team === team));

/** A team's lead in goals, and its prospect of the next. From a kick-off to a goal it grows by 1. */
const standing: Measure = ({ play: { score, ball, pitch } }, _, team) =>
  attackSign(team) * (score[0] - score[1] + (ball.scoringTeam === undefined ? prospectOf(ball, pitch) : 0));

/** Whether what the ball did in the last step was this player's doing. What others do is noise that it cannot learn from. */
const answersForBall = ({ play, events }: FootballGame, player: number): boolean =>
  play.lastContact.player === player ||
  play.stepsSinceContact(player) < STEPS_TO_BLOCK ||
  events.some((event) => event.type === 'goal' && event.player === player);

/**
 * The growth in an estimate of its team's chance of scoring next, from where the ball will roll. From a kick-off to a
 * goal it sums to 1 for the scorers, and to -1 for the others.
 */
export const prospect = { changeIn: standing };
/**
 * `prospect`, but only while the last touch was this player's, or within 0.6 s of one. So it pays for a good shot, and
 * charges for one that is blocked.
 */
export const strike = { changeIn: standing, when: answersForBall };

/** A guess at the chance that the ball will next be touched by a team-mate of whoever played it. */
function chanceOfAPass({ play }: FootballGame, _: number, team: number): number {
  const { ball, players, lastContact } = play;
  if (!(lastContact.player in players) || play.teamOf(lastContact.player) !== team) return 0;
  const [x, z] = [ball.position.x + RACE.lead * ball.velocity.x, ball.position.z + RACE.lead * ball.velocity.z];
  let [mates, all] = [0, Number.MIN_VALUE];
  for (let player = 0; player < players.length; player++) {
    const { pose } = players[player];
    const odds = Math.exp(
      -(length2(x - pose[0], z - pose[2]) + RACE.down * Number(play.hasFallen(player))) / RACE.doubt,
    );
    all += odds;
    if (player !== lastContact.player && play.teamOf(player) === team) mates += odds;
  }
  return (mates / all) * clamp(length2(x - lastContact.x, z - lastContact.z) / SHORTEST_PASS - 0.5, 0, 1);
}

/**
 * The change in an estimate of the chance that a team-mate touches the ball next. Weighted as `pass` is, it pays for a
 * pass as that takes shape, and takes the pay back when it is made or lost.
 */
export const service = { changeIn: chanceOfAPass };

/** From 0 to 1: how much further from the ball the team's furthest player is than its closest, up to a short pass. */
export const spacing: Measure = (game, _, team) => {
  let [least, most] = [Infinity, 0];
  for (let player = 0; player < game.play.players.length; player++) {
    if (game.play.teamOf(player) !== team) continue;
    least = Math.min(least, gapToBall(game, player));
    most = Math.max(most, gapToBall(game, player));
  }
  return Math.min(1, (most - least) / SHORT_PASS);
};
