// A real match in which everyone shoots, for a team to sharpen its own copy of that drill against opponents.
import { viewOfDrill } from '../../../agents/levels/drill.js';
import type { Arena } from '../../../arenas/arena.js';
import { MOTION } from '../../../arenas/bodies/humanoid/poses.js';
import { CONTROL_SECONDS } from '../../../arenas/bodies/humanoid/rig.js';
import { DRILL_LAYOUTS, DRILL_OBSERVATION } from '../../../arenas/drills/layout.js';
import { DRILL_ID, DRILLS } from '../../../arenas/drills/names.js';
import { football } from '../../../arenas/football/arena.js';
import { observationFields } from '../../../arenas/football/observation.js';
import type { FootballOptions } from '../../../arenas/football/options.js';
import { attackSign } from '../../../arenas/football/pitch.js';
import { FootballSimulation } from '../../../arenas/football/simulation.js';
import { layOut } from '../../../arenas/layout.js';
import { clamp } from '../../../arenas/math/scalar.js';
import { Vec3 } from '../../../arenas/math/vec3.js';
import { goal, oneFor } from '../event-rewards.js';
import { footwork } from '../football/footwork.js';
import { ROLL } from '../football/rolling.js';
import { defineTask, type Reward } from '../task.js';
import { resultMetrics } from '../whole-match.js';
import { kickOff, looseBall } from './starts.js';

const STILL = new Vec3();
const [gap, roll] = [new Vec3(), new Vec3()];

class Scrimmage extends FootballSimulation {
  readonly play = this;
  private readonly seen = new Float32Array(layOut(observationFields(this.teams[0] - 1, this.teams[1])).size);

  override observe(player: number, into: Float32Array, at: number): void {
    super.observe(player, this.seen, 0);
    const view = into.subarray(at, at + DRILL_LAYOUTS.observation.size);
    viewOfDrill(this.seen, DRILLS.indexOf('shoot'), gap.set(0, 0, this.pitch.halfLength), STILL, view);
  }
}

const arena: Arena<FootballOptions, Scrimmage> = {
  id: DRILL_ID,
  about: 'Football, seen as on the training pitch',
  options: football.options,
  rules: (options) => ({ ...football.rules(options), observation: DRILL_OBSERVATION }),
  scene: football.scene,
  create: (setup) => new Scrimmage(setup),
};

/** How near to the goal that a team attacks the ball would pass, if it were left to roll. */
function missOf({ ball: { position, velocity }, pitch, score }: Scrimmage, team: number): number {
  if (score[0] + score[1] > 0) return score[team] > 0 ? 0 : 2 * pitch.halfLength;
  gap.set(-position.x, 0, attackSign(team) * pitch.halfLength - position.z);
  roll.set(velocity.x, 0, velocity.z).scale(ROLL);
  return gap.add(roll, -clamp(gap.dot(roll) / (roll.dot(roll) || 1), 0, 1)).length();
}

/** Metres by which the ball will come nearer to the opponents' goal. It is earned at the touch, and lost at theirs. */
const threat: Reward<Scrimmage> = { changeIn: (game, _, team) => -missOf(game, team) };

/** Metres that it ran towards the ball. */
const reach: Reward<Scrimmage> = ({ ball, players }, player) => {
  const { pose, motion } = players[player];
  gap.set(ball.position.x - pose[0], 0, ball.position.z - pose[2]).normalise();
  return CONTROL_SECONDS * gap.dot(roll.load(motion, MOTION.velocity));
};

export const scrimmage = defineTask<Scrimmage>({
  about: 'Score first, against others who shoot too',
  arena,
  starts: { kickOff, looseBall },
  rewards: { goal, threat, reach, fall: oneFor('fall') },
  features: { footwork },
  encoder: 'shoot',
  defaults: {
    options: { players: 1, seconds: 15 },
    starts: { kickOff: 1, looseBall: 1 },
    rewards: { goal: 1, threat: 0.15, reach: 0.08, fall: -1.2 },
  },
  terminated: ({ score }) => score[0] + score[1] > 0,
  metrics: resultMetrics,
});
