import { standingPose } from '../../dist/core/bodies/humanoid/poses.js';
import { SKELETON } from '../../dist/core/bodies/humanoid/rig.js';
import { JOINTS, POSE } from '../../dist/core/bodies/humanoid/skeleton.js';
import { Turf } from '../../dist/core/bodies/humanoid/turf.js';
import { football } from '../../dist/arenas/football/rules/arena.js';
import { FootballSimulation } from '../../dist/arenas/football/rules/simulation.js';
import { Quat } from '../../dist/core/math/quat.js';
import { Vec3 } from '../../dist/core/math/vec3.js';
import { POSE_SIZE } from '../../dist/core/scene.js';

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const largestDifference = (a, b) => Math.max(...Array.from(a, (value, i) => Math.abs(value - b[i])));
export const positionOf = (frames, body) => new Vec3().load(frames, body * POSE_SIZE);

export const newGame = (options = {}, teams = undefined, seed = 1) =>
  new FootballSimulation({ options: football.options.parse({ players: teams, ...options }), seed });

export const randomAngles = (random) => JOINTS.map(({ min, max }) => random.between(min, max));

/** How far apart the two sides of each joint are, in metres. */
export function jointGaps({ frames }) {
  const pointOn = (body, point) => {
    const rotation = new Quat().load(frames, body * POSE_SIZE + POSE.rotation);
    return new Vec3().copy(point).rotate(rotation).add(positionOf(frames, body));
  };
  return SKELETON.links.map(({ parent, parentAnchor, body, childAnchor }) =>
    pointOn(parent, parentAnchor).subtract(pointOn(body, childAnchor)).length(),
  );
}

/** Carries the root, clear of the ground, through poses at 30 Hz. Gives each step's joint errors and gaps. */
export function followCarried(poses) {
  const turf = new Turf();
  const [body] = turf.humanoids;
  const raised = poses.map((pose) => pose.map((value, i) => (i === POSE.position + 1 ? value + 0.5 : value)));
  body.setPose(raised[0]);
  const steps = raised.slice(1).map((pose) => {
    const angles = pose.slice(POSE.angles);
    body.carry(pose);
    body.driveTo(angles);
    turf.step();
    const degrees = Array.from(angles, (angle, i) => (Math.abs(angle - body.angles[i]) * 180) / Math.PI);
    return {
      degrees,
      gaps: jointGaps(body),
      rootError: positionOf(pose, 0).subtract(positionOf(body.pose, 0)).length(),
    };
  });
  turf.dispose();
  return steps;
}

/** Steps a game with every player holding the standing pose, and gives what happened. */
export function play(game, steps) {
  const stand = Float32Array.from(game.players.flatMap(() => [...standingPose().subarray(POSE.angles)]));
  return Array.from({ length: steps }, () => (game.step(stand), [...game.events])).flat();
}

/** Drops every player, lying across the one below, onto the ball. */
export function pileUp(game) {
  game.players.forEach((_, player) => {
    const pose = standingPose(0.05 * player, 0);
    pose[POSE.position + 1] = 0.45 + 0.35 * player;
    new Quat()
      .turn(1, 1.1 * player)
      .turn(0, Math.PI / 2)
      .store(pose, POSE.rotation);
    game.placePlayer(player, pose);
  });
  game.placeBall(new Vec3());
}
