import type { Kart } from '../../../core/bodies/kart.js';
import { putSeenBy, putSighting } from '../../../core/bodies/kart-senses.js';
import type { Missiles } from '../../../core/bodies/missiles.js';
import type { Pickup, Pickups } from '../../../core/bodies/pickups.js';
import type { PlanarBody } from '../../../core/physics/planar-world.js';
import type { Fighter } from './fighter.js';
import { OBSERVED } from './layout.js';

interface Battle {
  readonly karts: readonly Kart[];
  readonly fighters: readonly Fighter[];
  readonly opponents: readonly (readonly PlanarBody[])[];
  readonly missiles: Missiles;
  readonly kits: Pickups;
  readonly boxes: Pickups;
  teamOf(player: number): number;
}

function nearestTo<Thing extends Pickup | PlanarBody>(kart: Kart, things: readonly Thing[]): Thing | undefined {
  let [nearest, least] = [-1, Infinity];
  for (let index = 0; index < things.length; index++) {
    const thing = things[index];
    const distance = 'away' in thing && thing.away > 0 ? Infinity : kart.distanceTo(thing.x, thing.z);
    if (distance < least) [nearest, least] = [index, distance];
  }
  return things[nearest];
}

export const nearestOpponent = (game: Battle, player: number): PlanarBody | undefined =>
  nearestTo(game.karts[player], game.opponents[game.teamOf(player)]);

export const nearestKit = (game: Battle, player: number): Pickup | undefined =>
  nearestTo(game.karts[player], game.kits.all);

export function observe(game: Battle, player: number, into: Float32Array, at: number): void {
  const kart = game.karts[player];
  const { body } = kart;
  const { health, ammunition, reload } = game.fighters[player];
  into[at + OBSERVED.health] = health;
  into[at + OBSERVED.ammunition] = ammunition;
  into[at + OBSERVED.reload] = reload;
  putSeenBy(kart, into, at + OBSERVED.velocity, body.vx, body.vz);
  into[at + OBSERVED.spin] = body.spin;
  putSeenBy(kart, into, at + OBSERVED.middle, -body.x, -body.z);
  putSighting(kart, into, at + OBSERVED.opponent, nearestOpponent(game, player));
  putSighting(kart, into, at + OBSERVED.kit, nearestKit(game, player));
  putSighting(kart, into, at + OBSERVED.box, nearestTo(kart, game.boxes.all));
  putSighting(kart, into, at + OBSERVED.missile, game.missiles.threatTo(player));
}
