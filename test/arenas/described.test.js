// `arena describe` explains every number that a bot is given or gives.
import { expect, test } from '@jest/globals';
import { arenaIds } from '../../dist/agents/games/registry.js';
import { describeAction, describeObservation } from '../../dist/cli/describe-layout.js';
import { openVenue } from '../../dist/server/match/spec.js';

/** Options that add fields, or change them. */
const VARIANTS = [
  ['hockey', { items: true }],
  ['football', { control: 'torque' }],
];

/** The lines that describe a field: its own, and those that are indented under it. */
const linesOf = (text, name) => new RegExp(`^${name} .*(\\n .*)*`, 'm').exec(text)[0];

test.each([...arenaIds.map((id) => [id, {}]), ...VARIANTS])('%s %j', async (arena, options) => {
  const [{ observation, action, levels }] = (await openVenue({ arena, options })).seats;
  const layouts = [action, ...Object.values(levels)].map((layout) => [layout, describeAction('action', layout)]);
  for (const [layout, text] of [[observation, describeObservation(observation)], ...layouts]) {
    for (const { name, about, shape, unit = '', labels, legend, choices = [] } of layout.fields) {
      // A latent's numbers have no meanings of their own.
      expect([name, Boolean(labels)]).toEqual([name, Boolean(shape) && name !== 'latent']);
      if (unit.includes(',')) expect([name, Object.keys(legend ?? {})]).toEqual([name, labels]);
      for (const words of [about, unit, ...(labels ?? []), ...Object.values(legend ?? {}), ...choices])
        expect(linesOf(text, name)).toContain(words);
    }
    expect(text).not.toMatch(/undefined|see --json/);
  }
});

test("an opponent's fallen is explained, and each joint has its range", async () => {
  const [{ observation, action }] = (await openVenue({ arena: 'football' })).seats;
  expect(linesOf(describeObservation(observation), 'opponents')).toMatch(/fallen +\+7 +1 while it is down/);
  expect(describeAction('action', action).match(/-?[\d.]+ to -?[\d.]+ rad/g)).toHaveLength(56);
});
