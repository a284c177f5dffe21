import { Vector2 } from 'three';
import { countText } from '../format.js';
import { svg } from '../dom.js';
import type { GroundPlan } from './ground-plan.js';
import type { PlayerSummary } from './match-summary.js';

/** In the plan's units. Players nearer than `apart` are moved apart, to leave room for the arrows between them. */
const NODE = { radius: 2.6, apart: 12 };
const ARROW = { thinnest: 0.4, thickest: 1.5, aside: 1.1, head: 2 };
const SEPARATING_ROUNDS = 20;

function spotsOf(plan: GroundPlan, players: readonly PlayerSummary[]): Vector2[] {
  const spots = players.map(({ places }) =>
    places.reduce((sum, place) => sum.addScaledVector(plan.spotOf(place), 1 / places.length), new Vector2()),
  );
  for (let round = 0; round < SEPARATING_ROUNDS; round++) {
    for (const [index, spot] of spots.entries()) {
      for (const other of spots.slice(0, index)) {
        const gap = spot.clone().sub(other);
        const push = Math.max(0, NODE.apart - gap.length()) / 2;
        const away = gap.length() > 0 ? gap.normalize() : gap.set(0, 1);
        spot.addScaledVector(away, push);
        other.addScaledVector(away, -push);
      }
    }
  }
  return spots;
}

/** It keeps to its own side, clear of the arrow that comes back. */
function arrow(from: Vector2, to: Vector2, width: number, title: string): Element {
  const gap = to.clone().sub(from);
  const [start, end] = [NODE.radius, gap.length() - NODE.radius - 0.4];
  const [neck, half, wing] = [end - ARROW.head, width / 2, width / 2 + 0.6];
  const d = `M${start} ${-half}H${neck}V${-wing}L${end} 0L${neck} ${wing}V${half}H${start}Z`;
  const transform = `translate(${from.x} ${from.y}) rotate(${(180 * gap.angle()) / Math.PI}) translate(0 ${ARROW.aside})`;
  return svg('path', { class: 'pass', d, transform }, svg('title', {}, title));
}

/** One side's players near their mean places, with an arrow for the passes of each to each. `most` is the widest. */
export function passNetwork(plan: GroundPlan, players: readonly PlayerSummary[], most: number): Element[] {
  const spots = spotsOf(plan, players);
  const arrows = players.flatMap((passer, from) =>
    players.flatMap((receiver, to) => {
      const count = passer.passes.get(receiver);
      if (!count) return [];
      const width = ARROW.thinnest + ((ARROW.thickest - ARROW.thinnest) * (count - 1)) / Math.max(1, most - 1);
      const title = `${passer.number} to ${receiver.number}: ${countText(count, 'pass', 'passes')}`;
      return arrow(spots[from], spots[to], width, title);
    }),
  );
  const nodes = spots.map(({ x, y }, index) =>
    svg(
      'g',
      { class: 'node', transform: `translate(${x} ${y})` },
      svg('circle', { r: NODE.radius }),
      svg('text', {}, String(players[index].number)),
    ),
  );
  return [...arrows, ...nodes];
}
