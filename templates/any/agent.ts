import type { Bot, Seat } from 'touchline';

// `touchline arena describe ARENA` lists all that a player sees and can do.
export default function createAgent(seat: Seat): Bot {
  return {
    // One action for each observation: named fields, or as here every number in layout order.
    act: (observations) => observations.map(() => Array.from({ length: seat.action.size }, () => Math.random() / 10)),
  };
}
