// A drill's observation. It is made as a match's controller makes it, so that a skill meets no other view in a match.
import { CONTROL_SECONDS } from '../../../../core/bodies/humanoid/rig.js';
import { Vec3 } from '../../../../core/math/index.js';
import { BALL_PATH_SIZE, OTHER_PLAYER, OTHERS_OFFSET, storeLevel } from '../../rules/observation.js';
import { attackSign } from '../../rules/pitch.js';
import type { FootballSimulation } from '../../rules/simulation.js';
import { encoderOf, type Cues } from '../../skills/cues.js';
import { DRILL_AT, SKILL_SIZE } from '../../skills/layout.js';
import { opponentsAt, placeSeen, viewSkills, wayFaced } from '../../skills/view.js';

/**
 * A player without a body, who crosses the pitch at one velocity. It teaches avoiding others at no cost in physics.
 * It is at `place` as the episode starts.
 */
export type Passer = Readonly<Record<'place' | 'velocity', readonly [x: number, z: number]>>;

export const placeOf = ({ place, velocity }: Passer, steps: number, into: Vec3): Vec3 =>
  into.set(place[0] + steps * CONTROL_SECONDS * velocity[0], 0, place[1] + steps * CONTROL_SECONDS * velocity[1]);

/** One player of a drill. Its places are in the world's frame. */
interface Ordered {
  readonly play: FootballSimulation;
  readonly player: number;
  readonly drill: Cues;
  readonly encoders: readonly string[];
  readonly target: Vec3;
  readonly state: { steps: number; face: readonly number[] | null; passers: readonly Passer[]; isBlind: boolean };
  foreseenVelocity(into: Vec3): Vec3;
}

const [target, drift, face, vector] = Array.from({ length: 4 }, () => new Vec3());
/** By their length. */
const buffers: Float32Array[] = [];

export function showOrder(game: Ordered, into: Float32Array, at: number): void {
  const { play, player, drill: cues, encoders, state } = game;
  const size = OTHERS_OFFSET + (2 * Math.max(...play.teams) - 1) * OTHER_PLAYER.length;
  const length = size + state.passers.length * OTHER_PLAYER.length;
  // Passers follow the other players, over the ball's path, which no encoder reads.
  const seen = (buffers[length] ??= new Float32Array(length + BALL_PATH_SIZE));
  play.observe(player, seen, 0);
  state.passers.forEach((passer, index) => {
    const row = size + index * OTHER_PLAYER.length;
    placeSeen(seen, placeOf(passer, state.steps, vector)).store(seen, row);
    const velocity = wayFaced(seen, vector.set(passer.velocity[0], 0, passer.velocity[1]));
    storeLevel(velocity, seen, row + 3);
    storeLevel(velocity.normalise(), seen, row + 5);
    seen[row + 7] = 0;
  });

  const sign = attackSign(play.teamOf(player));
  const order = {
    cues,
    encoder: encoders.indexOf(encoderOf(cues)),
    target: target.copy(game.target).scale(sign),
    drift: game.foreseenVelocity(drift).scale(sign),
    face: state.face ? face.set(state.face[0], 0, state.face[1]).scale(sign) : undefined,
  };
  const view = into.subarray(at, at + DRILL_AT.drill + encoders.length + SKILL_SIZE);
  viewSkills(seen.subarray(0, state.isBlind ? OTHERS_OFFSET : length), order, view, opponentsAt(size));
}
