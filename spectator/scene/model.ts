import { Group, Mesh, Texture, type Material, type Object3D } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Finish, Scene, Shape } from '../../core/scene.js';
import { crowdOn } from './crowd.js';
import { Finishes, PAINTED_ON } from './finishes.js';
import { geometryOf, type Solid } from './geometry.js';
import { reflectionMaterial } from './reflection.js';
import { signOf } from './sign.js';

/** Whatever is not listed comes at 0. */
const DRAW_ORDER = { ice: -2, reflections: -1, markings: 1 };
const SOLID_FINISHES: readonly Finish[] = ['matte', 'gloss', 'metal', 'glow'];

const finishOf = (shape: Shape): Finish => shape.finish ?? 'matte';

/** A scene as three.js objects: one mesh for each finish of the fixtures, and of each body. */
export class SceneMeshes extends Group {
  readonly bodies: readonly Object3D[];
  private readonly finishes: Finishes;
  private readonly reflection?: Material;

  constructor(
    private readonly scene: Scene,
    surroundings: Texture,
  ) {
    super();
    const scale = scene.camera.distance;
    this.finishes = new Finishes(scale, surroundings);
    if (scene.fixtures.some(({ finish }) => finish === 'ice')) this.reflection = reflectionMaterial(scale / 25);
    this.bodies = scene.bodies.map(({ shapes }) => this.assemble(shapes));
    this.add(this.assemble(scene.fixtures), ...this.bodies);
  }

  /** Frees what the GPU holds for it. */
  release(): void {
    this.traverse((part) => {
      if (!(part instanceof Mesh)) return;
      part.geometry.dispose();
      part.material.dispose();
      for (const value of Object.values(part.material)) if (value instanceof Texture) value.dispose();
    });
  }

  private assemble(shapes: readonly Shape[]): Group {
    const group = new Group();
    const solids = shapes.filter((shape) => shape.type !== 'sign' && shape.type !== 'marking');
    for (const finish of new Set(solids.map(finishOf))) {
      const alike = solids.filter((shape) => finishOf(shape) === finish);
      group.add(...this.meshesOf(alike, finish));
    }
    runsOfOneFinish(shapes.filter((shape) => shape.type === 'marking')).forEach((run, index) => {
      const mesh = merged(run, Object.assign(this.finishes.of(finishOf(run[0])).clone(), PAINTED_ON));
      group.add(Object.assign(mesh, { renderOrder: DRAW_ORDER.markings + index }));
    });
    for (const shape of shapes) if (shape.type === 'sign') group.add(signOf(shape));
    return group;
  }

  private meshesOf(shapes: readonly Solid[], finish: Finish): Mesh[] {
    const mesh = merged(shapes, this.finishes.of(finish));
    if (finish === 'crowd') return [mesh, crowdOn(shapes, this.scene)];
    if (finish === 'ice') mesh.renderOrder = DRAW_ORDER.ice;
    mesh.castShadow = SOLID_FINISHES.includes(finish);
    if (!mesh.castShadow || !this.reflection) return [mesh];
    const mirrored = new Mesh(mesh.geometry, this.reflection);
    return [mesh, Object.assign(mirrored, { renderOrder: DRAW_ORDER.reflections, frustumCulled: false })];
  }
}

const merged = (shapes: readonly Solid[], material: Material): Mesh =>
  Object.assign(new Mesh(mergeGeometries(shapes.map(geometryOf)), material), { receiveShadow: true });

/** Markings cover one another in order, so only neighbours may merge. */
function runsOfOneFinish(markings: readonly Solid[]): Solid[][] {
  const runs: Solid[][] = [];
  markings.forEach((marking, index) => {
    if (index === 0 || finishOf(marking) !== finishOf(markings[index - 1])) runs.push([]);
    runs.at(-1)!.push(marking);
  });
  return runs;
}
