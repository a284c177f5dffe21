import { CONTROL } from '../../../core/bodies/kart-model.js';
import { Random } from '../../../core/math/index.js';
import type { AgentFactory } from '../../../agents/agent.js';

const CHANGES_PER_STEP = 0.15;
const BUTTON_CHANCES = [
  [CONTROL.nitro, 0.2],
  [CONTROL.drift, 0.2],
  [CONTROL.rescue, 0.01],
];

/** Holds random controls for a moment. Uniform noise would press rescue all the time, and so never move. */
export const random: AgentFactory = (seat) => {
  const draws = new Random(seat.seed);
  const held = new Float32Array(seat.players * seat.action.size);
  return {
    act(_, actions) {
      for (let at = 0; at < held.length; at += seat.action.size) {
        if (draws.next() > CHANGES_PER_STEP) continue;
        const reversing = draws.next() < 0.25;
        held[at + CONTROL.acceleration] = reversing ? 0 : draws.next();
        held[at + CONTROL.brake] = Number(reversing);
        held[at + CONTROL.steer] = draws.between(-1, 1);
        for (const [button, chance] of BUTTON_CHANCES) held[at + button] = Number(draws.next() < chance);
      }
      actions.set(held);
    },
  };
};
