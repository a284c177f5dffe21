import { Vector3 } from 'three';
import type { Action } from '../../agents/bot.js';
import type { Scene } from '../../core/scene.js';
import type { SceneView } from '../scene/scene-view.js';

/** In metres: how far ahead of the player, or of the ball, a target is put. */
const LEAD = { player: 3, focus: 8 };
/** In metres. A player that is this far from where it was left has been moved, and waits where it now is. */
const MOVED = 3;

/** Turns directions on the screen into orders with a target, for a person who plays at a control level. */
export class Steering {
  private readonly waiting = new Map<number, Vector3>();

  constructor(
    private readonly spec: NonNullable<Scene['steering']>,
    private readonly team: number,
    /** The numbers of the side's players. */
    private readonly side: readonly number[],
    private readonly stage: SceneView,
  ) {}

  /** `right` and `ahead` are as the camera looks. With no `order`, the player goes that way itself. */
  actionOf(player: number, { right = 0, ahead = 0, order = 0 }: Readonly<Record<string, number>>): Action {
    const { players, focus, director } = this.stage;
    const { position } = players[player];
    const { x, z } = director.camera.getWorldDirection(new Vector3());
    const way = new Vector3(ahead * x - right * z, 0, ahead * z + right * x).normalize();
    const sign = this.spec.frames[this.team];
    const { field, mate, face } = this.spec;
    const inFrame = (place: Vector3): number[] => [sign * place.x, sign * place.z];
    const named = mate && { [mate]: this.mateAlong(way, player) };
    const towards = (target: Vector3): Action => ({ [field]: order, target: inFrame(target), ...named });

    if (order === 0 && way.length() === 0) {
      const left = this.waiting.get(player);
      if (!left || left.distanceTo(position) > MOVED) this.waiting.set(player, position.clone());
      return { ...towards(this.waiting.get(player)!), ...(face && { [face]: inFrame(focus.position) }) };
    }
    this.waiting.delete(player);
    if (order === 0) return towards(way.multiplyScalar(LEAD.player).add(position));
    if (way.length() === 0) way.setZ(sign);
    return towards(way.multiplyScalar(LEAD.focus).add(focus.position));
  }

  /** The index of the team-mate that is most nearly along a way. With no way, the player's own. */
  private mateAlong(way: Vector3, player: number): number {
    const { players } = this.stage;
    if (way.length() === 0) return this.side.indexOf(player);
    const cosines = this.side.map((other) =>
      other === player ? -Infinity : players[other].position.clone().sub(players[player].position).normalize().dot(way),
    );
    return cosines.indexOf(Math.max(...cosines));
  }
}
