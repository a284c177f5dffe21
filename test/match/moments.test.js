import { expect, test } from '@jest/globals';
import { loadAgent } from '../../dist/agents/load.js';
import { floatsOf } from '../../dist/core/message-pack.js';
import { decodeReplay, planMatch, playMatch } from '../../dist/index.js';
import { bookmarking, inspect } from '../../dist/server/match/inspection.js';
import { openPlayback } from '../../dist/server/match/playback.js';

/** Plays a match, and keeps what its first side was really shown at each step. */
async function watched(arena, agents, options) {
  const spec = await planMatch({ arena, agents, options });
  const [createAgent, shown] = [await loadAgent(spec.agents[0], spec.arena), []];
  const spying = (seat) => {
    const agent = createAgent(seat);
    const act = agent.act.bind(agent);
    agent.act = (observations, actions) => (shown.push(observations.slice()), act(observations, actions));
    return agent;
  };
  const { replay } = await playMatch(spec, { agentFor: (_, team) => (team === 0 ? spying : undefined) });
  return { shown, playback: await openPlayback(decodeReplay(replay)) };
}

test.each([
  ['hockey', 'tactician', { seconds: 8, items: true }],
  ['hockey', 'pixel-keeper', { seconds: 8 }],
  ['football', 'playbook', { seconds: 2.5 }],
])('a moment of %s has exactly what %s was shown, also from a bookmark', async (arena, agent, options) => {
  const { shown, playback } = await watched(arena, [agent, 'random'], options);
  const starts = [];
  const at = bookmarking((step, from) => (starts.push(from?.step), inspect(playback, step, from)));
  for (const step of [70, 0, 50, 63]) {
    const { bots } = await at(step);
    expect(Buffer.from(bots[0].observations.values).equals(Buffer.from(shown[step].buffer))).toBe(true);
  }
  expect(starts).toEqual([undefined, undefined, 50, 50]);
});

test('it has the orders and actions that answered it, except at the end', async () => {
  const { playback } = await watched('football', ['playbook', 'idle'], { seconds: 0.2 });
  const at = async (step) => (await inspect(playback, step)).inspection.bots;
  const [coach, idle] = await at(1);
  const { size, fields } = coach.orders.layout;
  const drills = [0, size].map((offset) => fields[0].choices[floatsOf(coach.orders.values)[offset]]);
  expect([coach.level, drills.includes('keep'), idle.orders]).toEqual(['drill', true, undefined]);
  expect([coach, idle].map(({ actions }) => floatsOf(actions.values).some((angle) => angle > 0.1))).toEqual([
    true,
    false,
  ]);
  expect((await at(playback.replay.steps)).map(({ orders, actions }) => orders ?? actions)).toEqual([
    undefined,
    undefined,
  ]);
  await expect(at(100)).rejects.toThrow(/has no step 100/);
});
