// Shaping goes by velocities, so that the jump to a kick-off earns nothing.
import { ORDER_SECONDS } from '../../skills/controller.js';
import type { Simulation } from '../../../../core/arena.js';
import { MOTION } from '../../../../core/bodies/humanoid/poses.js';
import { attackSign } from '../../rules/pitch.js';
import { SHORTEST_PASS } from '../../rules/scorer.js';
import { clamp, length2 } from '../../../../core/math/scalar.js';
import { InputError } from '../../../../core/errors.js';
import { goal, oneFor } from '../../../../training/tasks/event-rewards.js';
import type { StepReward } from '../../../../training/tasks/task.js';
import type { TeamGame } from './game.js';

/** In metres. */
const SHORT_PASS = 4;
/** The race is to where the ball will be in `lead` seconds. In metres: a fallen player's handicap, and a telling lead. */
const RACE = { lead: 1, down: 4, doubt: 1.2 };

type TeamReward = StepReward<TeamGame>;

/** Metres that something would close in on a point in one step. */
const travelTowards = (gapX: number, gapZ: number, velocityX: number, velocityZ: number): number =>
  (ORDER_SECONDS * (velocityX * gapX + velocityZ * gapZ)) / (length2(gapX, gapZ) || 1);

function ballTowardsGoalOf({ play: { ball, pitch } }: TeamGame, attackers: number): number {
  const { position, velocity } = ball;
  return travelTowards(-position.x, attackSign(attackers) * pitch.halfLength - position.z, velocity.x, velocity.z);
}

function gapToBall({ play: { ball, players } }: TeamGame, player: number): number {
  const { pose } = players[player];
  return length2(ball.position.x - pose[0], ball.position.z - pose[2]);
}

function isClosest(game: TeamGame, player: number, team: number): boolean {
  const { play } = game;
  const gap = gapToBall(game, player);
  for (let other = 0; other < play.players.length; other++) {
    if (play.teamOf(other) === team && !play.hasFallen(other) && gapToBall(game, other) < gap) return false;
  }
  return true;
}

/** Metres that it ran towards the ball. Only the team's closest player earns it. */
const reach: TeamReward = (game, player, team) => {
  if (!isClosest(game, player, team)) return 0;
  const { ball, players } = game.play;
  const { pose, motion } = players[player];
  const at = MOTION.velocity;
  return travelTowards(ball.position.x - pose[0], ball.position.z - pose[2], motion[at], motion[at + 2]);
};

/** Metres that the ball went towards the opponents' goal and from the team's own, as a mean of the two. */
const ballAdvance: TeamReward = (game, _, team) =>
  (ballTowardsGoalOf(game, team) - ballTowardsGoalOf(game, 1 - team)) / 2;

/** 1 for each of the team's players when it completes a pass. */
export const pass: StepReward<Simulation> = ({ events }, _, team) => {
  for (const event of events) if (event.type === 'pass' && event.team === team) return 1;
  return 0;
};

/** A guess at the chance that the ball will next be touched by a team-mate of whoever played it. */
function chanceOfAPass({ play }: TeamGame, _: number, team: number): number {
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

/** From 0 to 1: how much further from the ball the team's furthest player is than its closest, up to a short pass. */
const spacing: TeamReward = (game, _, team) => {
  let [least, most] = [Infinity, 0];
  for (let player = 0; player < game.play.players.length; player++) {
    if (game.play.teamOf(player) !== team) continue;
    least = Math.min(least, gapToBall(game, player));
    most = Math.max(most, gapToBall(game, player));
  }
  return Math.min(1, (most - least) / SHORT_PASS);
};

/** 1 when the player falls. Give it a negative weight. */
const fall = oneFor('fall');

/**
 * Give it a negative weight. The policy's own chances of each drill weigh a mixture of their priors. A divergence is
 * convex, so on average this bounds that of the policy's latents from the mixture.
 */
const offPrior: TeamReward = ({ divergences, play }, player) => {
  if (Number.isNaN(divergences[player])) {
    throw new InputError(
      'The reward offPrior needs the physics "rapier", and "drills" that have priors, which a team\'s own copy lacks.',
    );
  }
  return play.hasFallen(player) ? 0 : divergences[player];
};

/** Weighted as `pass` is, it pays for a pass as that takes shape, and takes the pay back when it is made or lost. */
const service = { changeIn: chanceOfAPass };

export const rewards = { goal, reach, ballAdvance, pass, service, spacing, fall, offPrior };
