import { expect, test } from '@jest/globals';
import { z } from 'zod';
import { seatsFor } from '../../dist/agents/seats.js';
import { checkFit, fitOf } from '../../dist/agents/onnx/fit.js';
import { planMatch } from '../../dist/index.js';

test.each([
  ['football', { players: 5 }, 'Set the option players=2.'],
  ['football', { players: [3, 1], control: 'torque' }, 'Set the options players=2 and control=position.'],
  ['football-v2', { players: 1 }, 'Set the option players=2.'],
  ['hockey', { players: 1, items: true }, 'Set the option items=false.'],
])("%s's champion under %j is refused with what to set", async (arena, options, remedy) => {
  await expect(planMatch({ arena, options, agents: ['champion', 'idle'] })).rejects.toThrow(remedy);
});

const own = {
  id: 'own-v1',
  options: z
    .object({
      pace: z.number().default(1.5),
      rays: z.int().min(1).default(3),
      view: z.enum(['front', 'round']).default('front'),
    })
    .refine(({ rays }) => rays !== 5),
  rules: ({ rays, view }) => ({ teams: [1], observation: [{ name: view, shape: [rays] }], action: [] }),
};
const seatOf = (options) => seatsFor(own, own.options.parse(options), 0)[0];

test.each([
  [{ rays: 40, pace: 9 }, 'Set the option rays=40.'],
  [{ rays: 7, view: 'round' }, 'Set the options rays=7 and view=round.'],
  [{ rays: 1000 }, 'Set the arena options that it was trained with.'],
])("a build for a user's arena with %j is told apart from the defaults", (options, remedy) => {
  const check = () => checkFit('It', fitOf(seatOf(options)), seatOf({}));
  expect(check).toThrow(`It is for another layout of own-v1. ${remedy}`);
});
