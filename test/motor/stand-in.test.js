import { expect, test } from '@jest/globals';
import { isDown } from '../../dist/core/bodies/humanoid/footing.js';
import { lowestPoint } from '../../dist/core/bodies/humanoid/kinematics.js';
import { standingPose } from '../../dist/core/bodies/humanoid/poses.js';
import { BODY_SPECS } from '../../dist/core/bodies/humanoid/rig.js';
import { bodyIndex, jointIndex, JOINTS, POSE } from '../../dist/core/bodies/humanoid/skeleton.js';
import { Turf } from '../../dist/core/bodies/humanoid/turf.js';
import { Vec3 } from '../../dist/core/math/vec3.js';
import { framePose } from '../../dist/mocap/clip.js';
import { positionOf, rotationOf, span } from '../../dist/mocap/geometry.js';
import { shuffle } from '../../dist/mocap/repertoire/shuffle.js';
import { StandIn } from '../../dist/arenas/humanoid/surrogate/stand-in.js';
import { AT_EASE } from './support.js';

const MASS = BODY_SPECS.reduce((sum, { mass }) => sum + mass, 0);
const steps = shuffle({ left: 0.1, ahead: 0.5, turn: 0.5 }, 2);
const anglesAt = (frame) => framePose(steps, frame).subarray(POSE.angles);
const aloft = () => standingPose().with(1, 30);

const centreOf = ({ frames }) =>
  BODY_SPECS.reduce((sum, { mass, centreOfMass }, body) => {
    const own = new Vec3().copy(centreOfMass).rotate(rotationOf(frames, body)).add(positionOf(frames, body));
    return sum.add(own, mass / MASS);
  }, new Vec3());

const furthestApart = (one, other) =>
  Math.max(...BODY_SPECS.map((_, body) => positionOf(one, body).subtract(positionOf(other, body)).length()));

/** The frames that each kind of physics ends with. */
function inBoth(play) {
  return [new Turf(), new StandIn()].map((ground) => {
    play(ground.humanoids[0], ground);
    ground.dispose();
    return ground.humanoids[0].frames;
  });
}

test('takes a pose as Rapier does', () => {
  expect(furthestApart(...inBoth((body) => body.setPose(framePose(steps, 7))))).toBeLessThan(1e-5);
});

test.each([
  ['in the air', aloft(), 0.03],
  ['on the ground', framePose(steps, 0), 0.1],
])('after half a second of stepping %s, every part is near where Rapier has it', (_, pose, metres) => {
  const ends = inBoth((body, ground) => {
    body.setPose(pose);
    for (let frame = 1; frame <= 15; frame++) {
      body.driveTo(anglesAt(frame));
      ground.step();
    }
  });
  expect(furthestApart(...ends)).toBeLessThan(metres);
});

test('in the air, only gravity and a shove move its centre of mass', () => {
  const body = new StandIn();
  body.setPose(aloft());
  const start = centreOf(body);
  body.shove(bodyIndex('thorax'), new Vec3(MASS, 0, 0));
  for (let frame = 1; frame <= 30; frame++) {
    body.driveTo(anglesAt(frame));
    body.step();
  }
  const { x, y, z } = centreOf(body).subtract(start);
  expect([x, y, z]).toEqual([1, -4.946, 0].map((metres) => expect.closeTo(metres, 1)));
});

test('a limp body comes to rest on the ground, within its limits', () => {
  const body = new StandIn();
  body.goLimp();
  for (let step = 0; step < 150; step++) body.step();
  expect(isDown(body)).toBe(true);
  expect(lowestPoint(body.frames)).toBeGreaterThan(-0.06);
  expect(Math.hypot(...body.motion.subarray(0, 3))).toBeLessThan(0.02);
  const knee = JOINTS[jointIndex('ltibiarx')];
  expect(body.angles[knee.index]).toBeLessThan(knee.max + 0.05);
});

test('one leg stops the other', () => {
  const body = new StandIn();
  body.setPose(aloft());
  body.driveTo(AT_EASE.with(jointIndex('lfemurrz'), -0.6).with(jointIndex('rfemurrz'), 0.6));
  for (let step = 0; step < 15; step++) body.step();
  const apart = span(body.frames, bodyIndex('rfoot'), bodyIndex('lfoot')).unrotate(rotationOf(body.frames, 0));
  expect(apart.x).toBeGreaterThan(0);
});

test('bodies that share the solver do not disturb each other, and a snapshot repeats to the bit', () => {
  const [body, other] = [new StandIn(), new StandIn()];
  const playOn = (meanwhile) => {
    for (let frame = 1; frame <= 10; frame++) {
      body.driveTo(anglesAt(frame));
      meanwhile();
      body.step();
    }
    return body.frames.slice();
  };
  playOn(() => {});
  const snapshot = body.snapshot();
  const alone = playOn(() => {});
  body.restore(snapshot);
  other.goLimp();
  expect(playOn(() => other.step())).toEqual(alone);
});
