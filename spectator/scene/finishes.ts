import {
  DoubleSide,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshPhongMaterial,
  MeshStandardMaterial,
  type Material,
  type Texture,
} from 'three';
import type { Finish } from '../../core/scene.js';
import { grassTexture, iceTexture, netTexture } from './textures.js';

const SURFACE = { vertexColors: true, side: DoubleSide };
const SEE_THROUGH = { ...SURFACE, transparent: true, depthWrite: false, forceSinglePass: true };

/** Pulls paint towards the camera, so that it never flickers with the floor beneath it. */
export const PAINTED_ON = { depthWrite: false, polygonOffset: true, polygonOffsetFactor: -2, polygonOffsetUnits: -4 };

/** A scene's materials, each made on first use. Patterns grow with `scale`, so that they show from the camera. */
export class Finishes {
  private readonly made = new Map<Finish, Material>();

  constructor(
    private readonly scale: number,
    private readonly envMap: Texture,
  ) {}

  of(finish: Finish): Material {
    if (!this.made.has(finish)) this.made.set(finish, this.make(finish));
    return this.made.get(finish)!;
  }

  /** What fills the screen gets the cheaper shaders. */
  private make(finish: Finish): Material {
    const { scale, envMap } = this;
    switch (finish) {
      case 'matte':
      case 'crowd':
        return new MeshLambertMaterial(SURFACE);
      case 'gloss':
        return new MeshStandardMaterial({ ...SURFACE, envMap, envMapIntensity: 0.5, roughness: 0.28 });
      case 'metal':
        return new MeshStandardMaterial({ ...SURFACE, envMap, roughness: 0.35, metalness: 0.9 });
      case 'glow':
        return new MeshBasicMaterial(SURFACE);
      case 'glass':
        return new MeshBasicMaterial({ ...SEE_THROUGH, opacity: 0.13 });
      case 'net':
        return new MeshBasicMaterial({ ...SEE_THROUGH, map: netTexture(0.014 * scale) });
      case 'ice':
        return new MeshPhongMaterial({ ...SURFACE, map: iceTexture(0.8 * scale), specular: '#303840', shininess: 12 });
      case 'grass':
        return new MeshLambertMaterial({ ...SURFACE, map: grassTexture(0.3 * scale) });
    }
  }
}
