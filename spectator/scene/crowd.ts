import { DoubleSide, MathUtils, Mesh, MeshBasicMaterial, PlaneGeometry, RepeatWrapping, Vector3 } from 'three';
import type { BufferGeometry, Texture } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Scene } from '../../core/scene.js';
import { bareGeometryOf, placementOf, type Solid } from './geometry.js';
import { between, paint, type Brush } from './textures.js';

const SEATS = 48;
const SEAT = { width: 40, height: 64 };
const COATS = ['#e8ecf2', '#39445c', '#67748f', '#222a3b', '#8a6f55', '#2f4a52'];
const SKINS = ['#f0c29b', '#d9a066', '#8d5a3b', '#5f3d2b'];
const HAIR = ['#1d1712', '#4a3222', '#b08a4a', '#9aa0a8'];
/** Leaning back lets the cut-outs be seen from above as well. */
const LEAN = 0.5;

const anyOf = (choices: readonly string[]): string => choices[Math.floor(between(0, choices.length))];

/** Rows of cut-out spectators along the tops of the stands, many of them in the teams' colours. */
export function crowdOn(stands: readonly Solid[], { teamColours, camera }: Scene): Mesh {
  const height = 0.27 * Math.sqrt(camera.distance);
  const map = spectatorsTexture([...COATS, ...teamColours, ...teamColours]);
  const material = new MeshBasicMaterial({ map, color: '#9aa3b8', alphaTest: 0.4, side: DoubleSide });
  return new Mesh(mergeGeometries(stands.flatMap((stand) => rowsOn(stand, height))), material);
}

function rowsOn(stand: Solid, height: number): BufferGeometry[] {
  const geometry = bareGeometryOf(stand);
  geometry.computeBoundingBox();
  const bounds = geometry.boundingBox!;
  const size = bounds.getSize(new Vector3());
  const top = bounds.getCenter(new Vector3()).setY(bounds.max.y);
  const placement = placementOf(stand);
  const middle = new Vector3().applyMatrix4(placement.clone().invert()).sub(top);
  const facing = size.x > size.z ? Math.atan2(0, middle.z) : Math.atan2(middle.x, 0);
  const [length, depth] = [Math.max(size.x, size.z), Math.min(size.x, size.z)];
  const rows = Math.max(1, Math.round(depth / height));
  return Array.from({ length: rows }, (_, row) =>
    cutOut(length, height)
      .translate(0, 0, depth * (0.5 - (row + 0.3) / rows))
      .rotateY(facing)
      .translate(top.x, top.y, top.z)
      .applyMatrix4(placement),
  );
}

function cutOut(length: number, height: number): BufferGeometry {
  const sheet = new PlaneGeometry(length, height).translate(0, height / 2, 0).rotateX(-LEAN);
  const repeats = Math.round(((length / height) * SEAT.height) / SEAT.width) / SEATS;
  const start = Math.floor(between(0, SEATS)) / SEATS;
  const { uv } = sheet.attributes;
  for (let corner = 0; corner < uv.count; corner++) uv.setX(corner, start + repeats * uv.getX(corner));
  return sheet;
}

function spectatorsTexture(coats: readonly string[]): Texture {
  MathUtils.seededRandom(1);
  const texture = paint(SEATS * SEAT.width, SEAT.height, (brush) => {
    for (let seat = 0; seat < SEATS; seat++) {
      if (between(0, 1) < 0.88) drawSpectator(brush, (seat + between(0.42, 0.58)) * SEAT.width, anyOf(coats));
    }
  });
  texture.wrapS = RepeatWrapping;
  return texture;
}

function drawSpectator(brush: Brush, x: number, coat: string): void {
  const y = between(13, 22);
  const blob = (colour: string, left: number, top: number, width: number, height: number): void => {
    brush.fillStyle = colour;
    brush.beginPath();
    brush.roundRect(x + left, y + top, width, height, 10);
    brush.fill();
  };
  blob(coat, -16, 10, 32, SEAT.height);
  blob('rgb(0 0 0 / 0.3)', -16, 34, 32, SEAT.height);
  blob(anyOf(HAIR), -9, -10, 18, 18);
  blob(anyOf(SKINS), -8, -4, 16, 16);
}
