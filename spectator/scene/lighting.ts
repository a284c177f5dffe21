import {
  CubeTexture,
  DirectionalLight,
  Group,
  HemisphereLight,
  Matrix4,
  SRGBColorSpace,
  Vector3,
  type Texture,
} from 'three';
import { paint } from './textures.js';

const TO_SUN = new Vector3(-0.5, 1, -0.55).normalize();
const SUN_TO_WORLD = new Matrix4().lookAt(TO_SUN, new Vector3(), new Vector3(0, 1, 0));
const WORLD_TO_SUN = SUN_TO_WORLD.clone().invert();
const SHADOW_PIXELS = 2048;

export class Lighting extends Group {
  readonly sun = new DirectionalLight('#fff8ee', 2);

  constructor() {
    super();
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(SHADOW_PIXELS);
    this.sun.shadow.radius = 1.5;
    this.add(this.sun, this.sun.target, new HemisphereLight('#e6efff', '#c3c8d2', 1.7));
  }

  /** Spends the shadow map on what the camera looks at. It moves by whole pixels, so that shadows do not shimmer. */
  cover(centre: Vector3, radius: number): void {
    const { position, target, shadow } = this.sun;
    const reach = 2 ** (Math.ceil(2 * Math.log2(radius)) / 2);
    const pixel = (2 * reach) / SHADOW_PIXELS;
    target.position.copy(centre).applyMatrix4(WORLD_TO_SUN).divideScalar(pixel).round();
    target.position.multiplyScalar(pixel).applyMatrix4(SUN_TO_WORLD);
    position.copy(target.position).addScaledVector(TO_SUN, 2 * reach);
    Object.assign(shadow.camera, { left: -reach, right: reach, bottom: -reach, top: reach, near: 0, far: 4 * reach });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = 2 * pixel;
  }
}

/** Each level of the surroundings is mirrored by a rougher surface than the one before. */
const FACE_PIXELS = [64, 32, 16, 8, 4, 2, 1];
const [ZENITH, GROUND] = ['#c8d4e6', '#9aa4b2'];

/** What glossy things mirror: the sky, a ring of floodlights and a pale ground. */
export function surroundings(sky: string): Texture {
  const [sharpest, ...mipmaps] = FACE_PIXELS.map((pixels) => cubeOf(sky, pixels));
  // Marked as blurred already, since three.js takes seconds to do that where there is no GPU.
  const settings = { isPMREMTexture: true, generateMipmaps: false, colorSpace: SRGBColorSpace, needsUpdate: true };
  return Object.assign(sharpest, { mipmaps, ...settings });
}

function cubeOf(sky: string, pixels: number): CubeTexture {
  const face = (top: string, bottom: string, hasLight = false): unknown =>
    paint(pixels, pixels, (brush) => {
      brush.scale(pixels, pixels);
      const gradient = brush.createLinearGradient(0, 0.5, 0, 1);
      [top, bottom].forEach((colour, stop) => gradient.addColorStop(stop, colour));
      brush.fillStyle = gradient;
      brush.fillRect(0, 0, 1, 1);
      brush.fillStyle = 'white';
      if (hasLight) brush.fillRect(0, 0, 0.5, 0.25);
    }).image;
  const side = face(sky, GROUND, true);
  return new CubeTexture([side, side, face(ZENITH, ZENITH), face(GROUND, GROUND), side, side]);
}
