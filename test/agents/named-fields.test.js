import { expect, test } from '@jest/globals';
import { nameFields, observationsIn } from '../../dist/agents/bot.js';
import { layOut } from '../../dist/core/layout.js';

const count = (from, length) => Array.from({ length }, (_, index) => from + index);

test('fields of any name and shape are named for each player', () => {
  const odd = '"}); throw 1; //\n';
  const layout = layOut([
    { name: odd },
    { name: 'none', shape: [0, 6] },
    { name: 'small', shape: [2, 2] },
    { name: 'large', shape: [2, 40] },
    { name: 'image', shape: [1, 2, 2], image: true },
  ]);
  const flat = Float32Array.from(count(0, 2 * layout.size));
  const expected = [0, layout.size].map((at) => ({
    [odd]: at,
    none: [],
    small: [count(at + 1, 2), count(at + 3, 2)],
    large: [count(at + 5, 40), count(at + 45, 40)],
    image: Float32Array.from(count(at + 85, 4)),
  }));
  expect(nameFields(layout, flat)).toEqual(expected);
  expect(observationsIn(flat, layout)[1]).toEqual({ ...expected[1], vector: flat.slice(layout.size) });
});
