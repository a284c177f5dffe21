import { Mesh, MeshBasicMaterial, PlaneGeometry } from 'three';
import type { Shape } from '../../core/scene.js';
import { PAINTED_ON } from './finishes.js';
import { placementOf } from './geometry.js';
import { paint } from './textures.js';

const PIXELS_HIGH = 128;
const FONT = `italic 800 ${0.9 * PIXELS_HIGH}px system-ui, sans-serif`;

export function signOf(sign: Extract<Shape, { type: 'sign' }>): Mesh {
  const ruler = Object.assign(document.createElement('canvas').getContext('2d')!, { font: FONT });
  const pixelsWide = Math.ceil(ruler.measureText(sign.text).width + PIXELS_HIGH / 2);
  const map = paint(pixelsWide, PIXELS_HIGH, (brush) => {
    Object.assign(brush, { font: FONT, fillStyle: sign.colour, textAlign: 'center', textBaseline: 'middle' });
    brush.fillText(sign.text, pixelsWide / 2, 0.55 * PIXELS_HIGH);
  });
  const sheet = new PlaneGeometry((sign.height * pixelsWide) / PIXELS_HIGH, sign.height);
  const material = new MeshBasicMaterial({ ...PAINTED_ON, map, transparent: true });
  return new Mesh(sheet.applyMatrix4(placementOf(sign)), material);
}
