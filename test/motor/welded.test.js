import { expect, test } from '@jest/globals';
import { isDown } from '../../dist/core/bodies/humanoid/footing.js';
import { forwardKinematics, FRAMES_SIZE, lowestPoint } from '../../dist/core/bodies/humanoid/kinematics.js';
import { standingPose } from '../../dist/core/bodies/humanoid/poses.js';
import { SKELETON } from '../../dist/core/bodies/humanoid/rig.js';
import { bodyIndex, jointIndex, POSE } from '../../dist/core/bodies/humanoid/skeleton.js';
import { Turf } from '../../dist/core/bodies/humanoid/turf.js';
import { Vec3 } from '../../dist/core/math/vec3.js';
import { framePose } from '../../dist/mocap/clip.js';
import { positionOf, rotationOf } from '../../dist/mocap/geometry.js';
import { shuffle } from '../../dist/mocap/repertoire/shuffle.js';
import { WELDED_RIG } from '../../dist/arenas/humanoid/rules/welded-rig.js';
import { AT_EASE } from './support.js';

const MASS = SKELETON.specs.reduce((sum, { mass }) => sum + mass, 0);
const steps = shuffle({ left: 0.1, ahead: 0.5, turn: 0.5 }, 2);
const anglesAt = (frame) => framePose(steps, frame).subarray(POSE.angles);
const aloft = () => standingPose().with(1, 30);

const centreOf = (frames) =>
  SKELETON.specs.reduce((sum, { mass, centreOfMass }, body) => {
    const own = new Vec3().copy(centreOfMass).rotate(rotationOf(frames, body)).add(positionOf(frames, body));
    return sum.add(own, mass / MASS);
  }, new Vec3());

const furthestApart = (one, other) =>
  Math.max(...SKELETON.specs.map((_, body) => positionOf(one, body).subtract(positionOf(other, body)).length()));

/** The frames that each kind of physics ends with. */
function inBoth(play) {
  return [new Turf(), new Turf(1, WELDED_RIG)].map((ground) => {
    play(ground.humanoids[0], ground);
    ground.dispose();
    return ground.humanoids[0].frames;
  });
}

test('takes a pose as the whole body does', () => {
  expect(furthestApart(...inBoth((body) => body.setPose(framePose(steps, 7))))).toBeLessThan(1e-5);
});

test.each([
  ['in the air', aloft(), 0.03],
  ['on the ground', framePose(steps, 0), 0.1],
])('after half a second of stepping %s, every part is near where the whole body has it', (_, pose, metres) => {
  const ends = inBoth((body, ground) => {
    body.setPose(pose);
    for (let frame = 1; frame <= 15; frame++) {
      body.driveTo(anglesAt(frame));
      ground.step();
    }
  });
  expect(furthestApart(...ends)).toBeLessThan(metres);
});

test('a shove carries its centre of mass as far, and turns it as much', () => {
  const [whole, welded] = inBoth((body, turf) => {
    body.setPose(aloft());
    body.shove(bodyIndex('lradius'), new Vec3(0, 0, 6));
    for (let step = 0; step < 15; step++) turf.step();
  });
  expect(centreOf(whole).subtract(centreOf(welded)).length()).toBeLessThan(0.003);
  const [turn, weldedTurn] = [whole, welded].map((frames) => rotationOf(frames, 0).toRotationVector(new Vec3()));
  expect(turn.length()).toBeGreaterThan(0.3);
  expect(weldedTurn.subtract(turn).length()).toBeLessThan(0.05 * turn.length());
});

test('a body that falls lands on its trunk and head, as the whole body does', () => {
  const ends = inBoth((body, turf) => {
    body.shove(bodyIndex('thorax'), new Vec3(0, 0, -80));
    for (let step = 0; step < 60; step++) turf.step();
  });
  expect(ends.map((frames) => isDown({ frames }))).toEqual([true, true]);
  expect(lowestPoint(ends[1])).toBeGreaterThan(-0.03);
});

test('the welded joints stay at ease, whatever the pose and the targets', () => {
  const turf = new Turf(1, WELDED_RIG);
  const [body] = turf.humanoids;
  const head = jointIndex('headrx');
  body.setPose(aloft().with(POSE.angles + head, 0.5));
  body.driveTo(AT_EASE.with(head, 0.5));
  turf.step();
  const frames = new Float64Array(FRAMES_SIZE);
  forwardKinematics(body.pose, frames);
  expect(body.angles[head]).toBe(0);
  expect(furthestApart(frames, body.frames)).toBeLessThan(0.002);
  turf.dispose();
});
