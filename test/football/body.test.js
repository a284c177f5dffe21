import { describe, expect, test } from '@jest/globals';
import { isDown, isStanding } from '../../dist/core/bodies/humanoid/footing.js';
import { forwardKinematics, FRAMES_SIZE, lowestPoint } from '../../dist/core/bodies/humanoid/kinematics.js';
import { MATCH_RIG } from '../../dist/core/bodies/humanoid/match-rig.js';
import { MOTION, motionBetween, standingPose } from '../../dist/core/bodies/humanoid/poses.js';
import { CONTROL_SECONDS } from '../../dist/core/bodies/humanoid/rig.js';
import { BODIES, bodyIndex, jointIndex, JOINTS, POSE } from '../../dist/core/bodies/humanoid/skeleton.js';
import { Turf } from '../../dist/core/bodies/humanoid/turf.js';
import { Quat } from '../../dist/core/math/quat.js';
import { Random } from '../../dist/core/math/random.js';
import { Vec3 } from '../../dist/core/math/vec3.js';
import { mujoco, mujocoWorld } from '../support/mujoco.js';
import { followCarried, jointGaps, largestDifference, mean, positionOf, randomAngles } from './support.js';

const NO_TORQUE = new Float32Array(JOINTS.length);

function randomPose(random) {
  const draw = () => random.between(-1, 1);
  const { x, y, z, w } = new Quat(draw(), draw(), draw(), draw()).normalise();
  return [10 * draw(), 3 + draw(), 10 * draw(), x, y, z, w, ...randomAngles(random)];
}

function withBody(use) {
  const turf = new Turf();
  const run = (steps) => Array.from({ length: steps }, () => turf.step());
  use(turf.humanoids[0], run, turf);
  turf.dispose();
}

/** Standing, with some joints turned further, and raised. */
function poseWith(turns, raise = 0) {
  const pose = standingPose();
  pose[POSE.position + 1] += raise;
  for (const [name, angle] of Object.entries(turns)) pose[POSE.angles + jointIndex(name)] += angle;
  return pose;
}

describe('kinematics', () => {
  test('the body has 31 parts and 56 joints, and weighs 67 kg', () => {
    expect([BODIES.length, JOINTS.length]).toEqual([31, 56]);
    expect(BODIES.reduce((sum, { mass }) => sum + mass, 0)).toBeCloseTo(67, 0);
  });

  test('random poses put every body within 1 mm of MuJoCo, and their angles read back', () => {
    const random = new Random(1);
    const reference = mujocoWorld([standingPose()]);
    const computed = new Float64Array(FRAMES_SIZE);
    withBody((body) => {
      for (let trial = 0; trial < 200; trial++) {
        const pose = randomPose(random);
        reference.setPoses([pose]);
        mujoco.mj_kinematics(reference.model, reference.data);
        body.setPose(pose);
        forwardKinematics(pose, computed);
        const { xpos } = reference.data;
        const errors = [body.frames, computed].flatMap((frames) =>
          BODIES.map((_, part) =>
            new Vec3()
              .load(xpos, 3 * (part + 1))
              .subtract(positionOf(frames, part))
              .length(),
          ),
        );
        expect(Math.max(...errors)).toBeLessThan(1e-5);
        expect(largestDifference(body.angles, pose.slice(POSE.angles))).toBeLessThan(1e-3);
      }
    });
    reference.dispose();
  });

  test('a motion that is set reads back, and moves each part as the joints would', () => {
    const random = new Random(2);
    const from = poseWith({ lfemurrx: -0.5, rtibiarx: 0.7, lhumerusry: 0.6, lfootrz: -0.2 }, 1);
    const to = from.map((value) => value + random.between(-1e-4, 1e-4));
    new Quat().load(to, POSE.rotation).normalise().store(to, POSE.rotation);
    const motion = new Float64Array(MOTION.size);
    motionBetween(from, to, 1e-4, motion);
    const [before, after] = [from, to].map((pose) => {
      const frames = new Float64Array(FRAMES_SIZE);
      forwardKinematics(pose, frames);
      return BODIES.map(({ centreOfMass }, part) =>
        new Vec3(...centreOfMass)
          .rotate(new Quat().load(frames, 7 * part + POSE.rotation))
          .add(positionOf(frames, part)),
      );
    });
    withBody((body, _, { world }) => {
      body.setPose(from, motion);
      expect(largestDifference(body.motion, motion)).toBeLessThan(1e-4);
      for (const { body: part } of JOINTS) {
        const expected = new Vec3().copy(after[part]).subtract(before[part]).scale(1e4);
        expect(world.velocity(body.handles[part], new Vec3()).subtract(expected).length()).toBeLessThan(0.01);
      }
    });
  });

  test('the standing pose is upright, with both feet on the ground and nothing else', () => {
    withBody((body) => {
      const touching = BODIES.filter((_, part) => body.touchesGround(part)).map(({ name }) => name);
      expect(touching).toEqual(['lfoot', 'ltoes', 'rfoot', 'rtoes']);
      expect([isStanding(body), isDown(body)]).toEqual([true, false]);
    });
  });
});

/** A run at 4 m/s and three steps a second, with about the joint swings of a real one. */
function runningPose(frame) {
  const seconds = frame * CONTROL_SECONDS;
  const phase = 3 * Math.PI * seconds;
  const limbs = (side, at) => ({
    [`${side}femurrx`]: -0.3 - 0.5 * Math.sin(at),
    [`${side}tibiarx`]: 0.8 + 0.7 * Math.cos(at + 0.5),
    [`${side}footrx`]: 0.2 - 0.3 * Math.sin(at + 1),
    [`${side}humerusrx`]: -0.4 * Math.sin(at),
    [`${side}radiusrx`]: 1.2 - 0.3 * Math.sin(at),
  });
  const twist = { thoraxry: 0.15 * Math.sin(phase) };
  const pose = poseWith({ ...limbs('l', phase), ...limbs('r', phase + Math.PI), ...twist }, 0.04 * Math.sin(2 * phase));
  pose[POSE.position + 2] = 4 * seconds;
  new Quat().turn(1, -0.1 * Math.sin(phase)).store(pose, POSE.rotation);
  return pose;
}

describe('motors', () => {
  test('carried along a run, they follow within 7 degrees and the joints part by under 1 mm', () => {
    const steps = followCarried(Array.from({ length: 90 }, (_, frame) => runningPose(frame)));
    expect(Math.max(...steps.map(({ rootError }) => rootError))).toBeLessThan(1e-3);
    expect(mean(steps.flatMap(({ gaps }) => gaps))).toBeLessThan(1e-3);
    // Judged on the joints that move, since the still ones would flatter the mean.
    const moving = JOINTS.filter(({ name }) => /(femur|tibia|foot|humerus|radius)rx|thoraxry/.test(name));
    expect(mean(steps.flatMap(({ degrees }) => moving.map(({ index }) => degrees[index])))).toBeLessThan(7);
  });

  test.each(['min', 'max'])('each takes its joint to its %s, and no further when told to', (end) => {
    withBody((body, run) => {
      for (const joint of JOINTS) {
        const pose = poseWith({ lfemurrz: 1.5, rfemurrz: -1.5 }, 100);
        for (const { index, min, max } of BODIES[joint.body].joints) pose[POSE.angles + index] = (min + max) / 2;
        body.setPose(pose);
        pose[POSE.angles + joint.index] = end === 'min' ? -10 : 10;
        body.driveTo(pose, POSE.angles);
        const course = Array.from({ length: 10 }, () => (run(1), body.angles[joint.index]));
        const furthest = Math[end](...course);
        expect({ [joint.name]: furthest }).toEqual({ [joint.name]: expect.closeTo(joint[end], 1) });
      }
    });
  });

  test('a torque turns its joint as far as the limit, where it is held', () => {
    withBody((body, run) => {
      const elbow = JOINTS[jointIndex('lradiusrx')];
      for (const [torque, limit] of [
        [30, elbow.max],
        [-30, elbow.min],
      ]) {
        body.setPose(poseWith({}, 100));
        body.driveWith(NO_TORQUE.with(elbow.index, torque));
        run(40);
        expect(body.angles[elbow.index]).toBeCloseTo(limit, 1);
      }
    });
  });

  test('under random targets, stops that come and go hold the joints as well as permanent ones', () => {
    const [always, onDemand] = [false, true].map((stopsOnDemand) => {
      const turf = new Turf(1, { ...MATCH_RIG, stopsOnDemand });
      const [body] = turf.humanoids;
      const random = new Random(4);
      const steps = Array.from({ length: 600 }, () => {
        body.driveTo(randomAngles(random));
        turf.step();
        const beyond = JOINTS.map(({ index, min, max }) =>
          Math.max(0, min - body.angles[index], body.angles[index] - max),
        );
        return [mean(beyond), mean(body.joints.state.stops.map((axes) => Number(axes > 0)))];
      });
      turf.dispose();
      return { beyond: mean(steps.map(([beyond]) => beyond)), stopped: mean(steps.map(([, stopped]) => stopped)) };
    });
    expect(onDemand.beyond).toBeLessThan(1.5 * always.beyond);
    expect(onDemand.stopped).toBeLessThan(0.8);
  });

  test('the legs stop each other', () => {
    withBody((body, run) => {
      body.setPose(poseWith({}, 100));
      body.driveTo(poseWith({ lfemurrz: -0.3, rfemurrz: 0.3 }), POSE.angles);
      run(15);
      const [left, right] = ['ltibia', 'rtibia'].map((name) => positionOf(body.frames, bodyIndex(name)));
      expect(left.x - right.x).toBeGreaterThan(0.08);
    });
  });
});

describe('in the world', () => {
  test.each([0, 1, 2, 3, 4])('a limp body falls, comes to rest and stays quite still (shove %i)', (way) => {
    withBody((body, _, turf) => {
      const goLimp = (steps) => Array.from({ length: steps }, () => (body.driveWith(NO_TORQUE), turf.step()));
      body.shove(bodyIndex('thorax'), new Vec3(30 * Math.sin(way), 0, 30 * Math.cos(way)));
      goLimp(240);
      const resting = body.frames.slice();
      goLimp(60);
      expect(isDown(body)).toBe(true);
      expect(body.frames).toEqual(resting);
      expect(lowestPoint(resting)).toBeGreaterThan(-0.1);
      expect(mean(jointGaps(body))).toBeLessThan(1e-3);

      body.shove(0, new Vec3(100, 0, 0));
      goLimp(5);
      expect(body.pose[0] - resting[0]).toBeGreaterThan(0.02);
    });
  });

  test('a shove gives the whole body its momentum, even before the first step', () => {
    withBody((body, run, { world }) => {
      body.setPose(poseWith({}, 100));
      body.shove(bodyIndex('thorax'), new Vec3(30, 0, 0));
      run(5);
      const momenta = BODIES.map(({ mass }, part) => mass * world.velocity(body.handles[part], new Vec3()).x);
      expect(mean(momenta) * BODIES.length).toBeCloseTo(30, 0);
    });
  });

  test('it can balance: feedback at the ankles alone keeps it standing through a nudge', () => {
    withBody((body, run) => {
      const mass = BODIES.reduce((sum, part) => sum + part.mass, 0);
      const centre = () => BODIES.reduce((sum, part, i) => sum + (part.mass / mass) * positionOf(body.frames, i).z, 0);
      for (let step = 0, last = centre(); step < 300; step++) {
        const lean = centre() - positionOf(body.frames, bodyIndex('lfoot')).z - 0.06;
        const ankle = 6 * lean + (2 * (centre() - last)) / CONTROL_SECONDS;
        last = centre();
        body.driveTo(poseWith({ lfootrx: ankle, rfootrx: ankle }), POSE.angles);
        if (step === 60) body.shove(bodyIndex('thorax'), new Vec3(0, 0, 8));
        run(1);
      }
      expect(isStanding(body)).toBe(true);
    });
  });
});
