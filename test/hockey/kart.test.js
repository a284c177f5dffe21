import { describe, expect, test } from '@jest/globals';
import { Kart } from '../../dist/core/bodies/kart.js';
import { KART_ACTION, KART_MODELS } from '../../dist/core/bodies/kart-model.js';
import { PlanarWorld } from '../../dist/core/physics/planar-world.js';

const STEP = 1 / 30;

/** A kart on endless ice. */
function testDrive(weight, speed = 0) {
  const world = new PlanarWorld({ blocks: [], clearance: () => Infinity });
  const kart = new Kart(world, KART_MODELS[weight]);
  kart.place(0, 0, 0, speed);
  const speedNow = () => Math.hypot(kart.body.vx, kart.body.vz);
  const drive = (seconds, controls) => {
    for (let step = 0; step < Math.round(seconds / STEP); step++) {
      const held = typeof controls === 'function' ? controls() : controls;
      kart.drive(
        Float32Array.from(KART_ACTION, ({ name }) => held[name] ?? 0),
        0,
        STEP,
      );
      world.step(STEP);
      kart.followBody();
    }
  };
  return { kart, drive, speedNow };
}

/** From the path itself: the circle through three of its points. */
function measureRadius(weight, speed, extra = {}) {
  const { kart, drive, speedNow } = testDrive(weight, speed);
  const controls = () => ({ steer: 1, acceleration: speedNow() < speed ? 1 : 0, nitro: speed > 20, ...extra });
  drive(1, controls);
  const [a, b, c] = [0, 1, 2].map(() => (drive(0.5, controls), [kart.body.x, kart.body.z]));
  const side = (p, q) => Math.hypot(p[0] - q[0], p[1] - q[1]);
  const twiceArea = Math.abs((b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]));
  return (side(a, b) * side(b, c) * side(c, a)) / (2 * twiceArea);
}

const expectWithin = (share, measured, reference) => expect(Math.abs(measured / reference - 1)).toBeLessThan(share);

describe.each([
  ['light', 21.85, 9.3, 0.52, [2, 7.5, 15]],
  ['medium', 23, 7, 0.49, [2.3, 8.6, 17.25]],
  ['heavy', 24.15, 5, 0.455, [2.6, 9.75, 19.5]],
])("a %s kart keeps to SuperTuxKart's", (weight, topSpeed, launch, reverseShare, radii) => {
  test('launch, top speed and speed in reverse', () => {
    const { drive, speedNow, kart } = testDrive(weight);
    drive(0.2, { acceleration: 1 });
    expectWithin(0.02, speedNow() / 0.2, launch);
    drive(15, { acceleration: 1 });
    expectWithin(0.02, speedNow(), topSpeed);
    drive(8, { brake: 1 });
    expectWithin(0.02, -kart.body.vz, topSpeed * reverseShare);
  });

  test('turn radii', () => {
    [0.1, 10, 25].forEach((speed, index) => expectWithin(0.1, measureRadius(weight, speed), radii[index]));
  });
});

test('positive steer turns towards +x, after a lag', () => {
  const { kart, drive } = testDrive('medium', 10);
  drive(1 / 6, { steer: 1 });
  expect(kart.state.wheel).toBeCloseTo(0.5, 1);
  drive(0.2, { steer: 1 });
  expect(kart.state.wheel).toBeLessThan(1);
  drive(0.1, { steer: 1 });
  expect(kart.state.wheel).toBe(1);
  expect(kart.body.x).toBeGreaterThan(0);
});

test('nitro adds 5 m/s until its tank is empty', () => {
  const { drive, speedNow } = testDrive('medium', 23);
  drive(19, { acceleration: 1, nitro: 1 });
  expect(speedNow()).toBeCloseTo(28, 1);
  drive(3, { acceleration: 1, nitro: 1 });
  expect(speedNow()).toBeCloseTo(23, 1);
});

test.each([
  [0.8, 0],
  [1.5, 4.5],
  [3.5, 6.5],
])('a skid of %d s earns %d m/s', (seconds, bonus) => {
  const { drive, speedNow } = testDrive('medium', 23);
  drive(seconds, { acceleration: 1, steer: 0.3, drift: 1 });
  drive(2.5, { acceleration: 1 });
  expect(speedNow()).toBeCloseTo(23 + bonus, 1);
});

test('a skid tightens the turn, but only above 10 m/s', () => {
  expect(measureRadius('medium', 15, { drift: 1 })).toBeLessThan(0.75 * measureRadius('medium', 15));
  expect(measureRadius('medium', 8, { drift: 1 })).toBe(measureRadius('medium', 8));
});
