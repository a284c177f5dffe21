// Who had which players in a match, and what it ordered. This also runs in a report's page, so it imports nothing from Node.
import type { Replay } from './replay.js';

/** One bot's charge of some neighbouring players, for some consecutive steps. */
export type Stint = NonNullable<Replay['stints']>[number];

/** A replay lists its stints only where there is more to say than that each side had its bot throughout. */
export function stintsOf({ stints, steps, result }: Replay, teams: readonly number[]): readonly Stint[] {
  let end = 0;
  const whole = (players: number, team: number): Stint => {
    end += players;
    return { agent: result.teams[team].agent, team, firstPlayer: end - players, players, firstStep: 0, steps };
  };
  return stints ?? teams.map(whole);
}

/**
 * What the bot answered at its control level, and was carried out from this step to the next: each of its players' orders
 * end to end, in the layout of `stint.orders.fields`. There are none outside the stint, or before a late first answer.
 */
export function ordersAt({ orders, firstStep, steps }: Stint, step: number): Float32Array | undefined {
  const row = step - firstStep;
  if (!orders || row < 0 || row >= steps) return undefined;
  const size = orders.values.length / steps;
  const given = new Float32Array(Uint8Array.from(orders.values.subarray(row * size, (row + 1) * size)).buffer);
  return Number.isNaN(given[0]) ? undefined : given;
}

/** The stints of a match that stops after so many steps. */
export const stintsUntil = (stints: readonly Stint[], end: number): Stint[] =>
  stints
    .filter(({ firstStep }) => firstStep < end)
    .map(({ orders, ...stint }) => {
      const steps = Math.min(stint.steps, end - stint.firstStep);
      const values = orders?.values.subarray(0, (orders.values.length / stint.steps) * steps);
      return { ...stint, steps, ...(orders && { orders: { ...orders, values: values! } }) };
    });
