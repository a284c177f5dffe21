import { Vector2 } from 'three';
import type { GroundPoint, Scene, Shape } from '../../core/scene.js';
import { sidelineOf } from '../scene/shots.js';
import { svg } from '../dom.js';

/** A plan is this many units wide, whatever the arena's size. */
const WIDTH = 100;
const MARGIN = 1.06;
const ORIGIN = new Vector2();

/** The playing area from above, the same way up as from the overhead camera. */
export class GroundPlan {
  readonly width = WIDTH;
  readonly height: number;
  private readonly turn: number;
  private readonly scale: number;
  private readonly lines: string;
  private readonly areas: string;

  constructor(scene: Scene) {
    this.turn = sidelineOf(scene);
    const extent = new Vector2(...scene.camera.area).rotateAround(ORIGIN, this.turn).multiplyScalar(MARGIN);
    this.scale = WIDTH / Math.abs(extent.x);
    this.height = this.scale * Math.abs(extent.y);
    const level = scene.fixtures.filter(({ rotation }) => !rotation);
    this.lines = level.map((shape) => this.pathOf(shape, lineOf(shape))).join('');
    this.areas = level.map((shape) => this.pathOf(shape, areaOf(shape, scene))).join('');
  }

  /** From the top left. */
  spotOf(place: GroundPoint): Vector2 {
    const middle = { x: this.width / 2, y: this.height / 2 };
    return new Vector2(...place).rotateAround(ORIGIN, this.turn).multiplyScalar(this.scale).add(middle);
  }

  draw(label: string, ...marks: Element[]): Element {
    return svg(
      'svg',
      { viewBox: `0 0 ${this.width} ${this.height}`, role: 'img', 'aria-label': label },
      svg('path', { class: 'areas', d: this.areas }),
      svg('path', { class: 'lines', d: this.lines }),
      ...marks,
    );
  }

  private pathOf({ position: [dx, , dz] = [0, 0, 0] }: Shape, points: readonly GroundPoint[]): string {
    const spots = points.map(([x, z]) => this.spotOf([x + dx, z + dz]));
    return spots.map(({ x, y }, index) => `${index === 0 ? 'M' : 'L'}${x.toFixed(2)} ${y.toFixed(2)}`).join('');
  }
}

const lineOf = (shape: Shape): readonly GroundPoint[] =>
  shape.type === 'marking' || shape.type === 'wall' ? shape.path : [];

/** Roads, and a board's walls. Other boxes are mostly stands and scenery. */
function areaOf(shape: Shape, { camera }: Scene): readonly GroundPoint[] {
  if (shape.type === 'ribbon') return [...shape.left, ...shape.right.toReversed()].map(([x, , z]) => [x, z]);
  if (shape.type !== 'box' || !camera.isBoard) return [];
  const [x, , z] = shape.size.map((length) => length / 2);
  // prettier-ignore
  return [[-x, -z], [x, -z], [x, z], [-x, z]];
}
