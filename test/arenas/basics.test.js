import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { ActionCodec } from '../../dist/core/action-codec.js';
import { layOut } from '../../dist/core/layout.js';
import { deriveSeed, Random } from '../../dist/core/math/random.js';
import { atan2, cos, sin } from '../../dist/core/math/trig.js';

const seeded = { seed: 1, numRuns: 300 };
const between = (limit) => fc.double({ min: -limit, max: limit, noNaN: true });

test('our trigonometry agrees with Math to 1e-9', () => {
  fc.assert(
    fc.property(between(100), between(100), (a, b) => {
      fc.pre(Math.abs(a) > 1e-9);
      expect(Math.abs(sin(a) - Math.sin(a))).toBeLessThan(1e-9);
      expect(Math.abs(cos(a) - Math.cos(a))).toBeLessThan(1e-9);
      expect(Math.abs(atan2(a, b) - Math.atan2(a, b))).toBeLessThan(1e-9);
    }),
    seeded,
  );
});

test('neighbouring seeds give unrelated numbers', () => {
  const firsts = Array.from({ length: 1000 }, (_, seed) => new Random(seed).next());
  expect(firsts.filter((value) => value < 0.5).length / 1000).toBeCloseTo(0.5, 1);
  expect(new Set([deriveSeed(1, 2), deriveSeed(2, 1), deriveSeed(1, 2, 0), deriveSeed(1)]).size).toBe(4);
});

test('actions are clamped and quantised, and quantising twice changes nothing', () => {
  const layout = layOut([
    { name: 'steer', min: -1, max: 1 },
    { name: 'gear', min: 0, max: 3, discrete: true },
  ]);
  const codec = new ActionCodec(layout, 1);
  const applied = (values) => {
    const [codes, actions] = [new Int16Array(2), new Float32Array(2)];
    codec.encode(Float32Array.from(values), codes);
    codec.decode(codes, actions);
    return [...actions];
  };
  expect(applied([Infinity, -7])).toEqual([1, 0]);
  expect(applied([0, 2.4])).toEqual([0, 2]);
  fc.assert(
    fc.property(between(1), between(5), (steer, gear) => {
      const once = applied([steer, gear]);
      expect(once[0]).toBeCloseTo(steer, 4);
      expect(applied(once)).toEqual(once);
    }),
    seeded,
  );
});
