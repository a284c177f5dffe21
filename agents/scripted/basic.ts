// The bots that every arena has.
import { usefulRangesOf } from '../../core/layout.js';
import { Random } from '../../core/math/index.js';
import type { AgentFactory } from '../agent.js';

/** Gives 0 for every action. */
export const idle: AgentFactory = () => ({ act() {} });

/** Draws every number of every action uniformly, at each step. */
export const random: AgentFactory = (seat) => {
  const ranges = usefulRangesOf(seat.action);
  const draws = new Random(seat.seed);
  return {
    act(_, actions) {
      for (let i = 0; i < actions.length; i++) {
        const { min, max, discrete } = ranges[i % ranges.length];
        actions[i] = discrete ? min + draws.below(max - min + 1) : draws.between(min, max);
      }
    },
  };
};
