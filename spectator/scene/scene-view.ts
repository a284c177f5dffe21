import { Color, Fog, Scene as World, WebGLRenderer, type Object3D } from 'three';
import type { MatchDescription } from '../../server/wire.js';
import { Director } from './director.js';
import { Lighting, surroundings } from './lighting.js';
import { SceneMeshes } from './model.js';
import { placeBodies, type Blend } from './poses.js';

const MAX_PIXEL_RATIO = 2;
/** Shadows are drawn out to this many times the camera's distance. */
const SHADOW_REACH = 1.2;

/** Draws a scene on a canvas. */
export class SceneView {
  readonly director: Director;
  readonly focus: Object3D;
  /** In the order of their numbers. */
  readonly players: readonly Object3D[];
  private readonly renderer = createRenderer();
  readonly canvas = this.renderer.domElement;
  private readonly world = new World();
  private readonly lighting = new Lighting();
  private readonly fog: Fog;
  private readonly model: SceneMeshes;

  constructor(
    private readonly view: MatchDescription,
    onChange: () => void,
  ) {
    const { scene } = view;
    this.model = new SceneMeshes(scene, surroundings(scene.sky));
    this.focus = this.model.bodies[scene.camera.focus];
    const players: Object3D[] = [];
    scene.bodies.forEach(({ player }, index) => {
      if (typeof player === 'number') players[player] = this.model.bodies[index];
    });
    this.players = players;
    this.director = new Director(scene, this.focus, players, this.canvas, onChange);
    this.world.background = new Color(scene.sky);
    this.world.fog = this.fog = new Fog(scene.sky);
    this.world.add(this.model, this.lighting);
    this.canvas.addEventListener('webglcontextrestored', onChange);
  }

  add(object: Object3D): void {
    this.world.add(object);
  }

  resize(width: number, height: number, pixelRatio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO)): void {
    this.renderer.setDrawingBufferSize(width, height, pixelRatio);
    this.director.fit(width / height);
  }

  /** Returns whether the camera is still on its way. */
  draw(blend: Blend, seconds: number): boolean {
    const { director, view } = this;
    const { area, distance } = view.scene.camera;
    placeBodies(this.model.bodies, blend, view);
    const moving = director.advance(seconds);
    const extent = Math.hypot(...area);
    const reach = SHADOW_REACH * Math.max(distance, director.distance);
    this.lighting.cover(director.target, Math.min(reach, extent));
    this.fog.near = director.distance + 0.3 * extent;
    this.fog.far = director.distance + 1.8 * extent;
    this.renderer.render(this.world, director.camera);
    return moving;
  }

  dispose(): void {
    this.director.dispose();
    this.model.release();
    this.lighting.sun.dispose();
    this.renderer.dispose();
    // A browser allows a page only a few contexts, and is slow to collect them.
    this.renderer.forceContextLoss();
  }
}

function createRenderer(): WebGLRenderer {
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('webgl2', { antialias: true, alpha: false });
  if (!context) throw new Error('This browser has no WebGL 2, or has it switched off. The spectator needs it to draw.');
  const renderer = new WebGLRenderer({ canvas, context });
  renderer.shadowMap.enabled = true;
  return renderer;
}
