import { length2, Quat, Vec3 } from '../math/index.js';
import { POSE_SIZE } from '../scene.js';
import { lit, type Light } from './light.js';
import type { Cluster, Mesh, RasterScene, Part, Sphere } from './model.js';
import type { Raster } from './raster.js';
import type { Viewpoint } from './viewpoint.js';

/** The sky's id is 0, and body i has `FIRST_BODY + i`. */
const FIXTURES = 1;
const FIRST_BODY = 2;
/** Detail smaller than this share of a sample is left out. */
const TOLERANCE = 0.4;
const AT_ORIGIN = Float32Array.of(0, 0, 0, 0, 0, 0, 1);
/** A point as seen: metres to the right, down and ahead, and then its x and y in the picture. */
const SEEN = 5;
const MAX_CORNERS = 32;

// Drawing is synchronous, so all renderers share their scratch space.
let seen = new Float64Array(0);
const outline = new Float64Array(2 * MAX_CORNERS);
const [eye, right, down, ahead, toSun, offset] = Array.from({ length: 6 }, () => new Vec3());
const rotation = new Quat();

/** Draws one game's scene, with one colour to a face. It works in each body's own frame, to which it moves the camera. */
export class Renderer {
  private readonly middleX: number;
  private readonly middleY: number;
  /** How far the picture's edges are from its middle, for each metre ahead. */
  private readonly spreadX: number;
  private readonly spreadY: number;
  private id = 0;

  constructor(
    private readonly model: RasterScene,
    private readonly viewpoint: Viewpoint,
    private readonly light: Light,
    private readonly raster: Raster,
  ) {
    this.middleX = (raster.width - 1) / 2;
    this.middleY = (raster.height - 1) / 2;
    this.spreadX = raster.width / 2 / viewpoint.focalLength;
    this.spreadY = raster.height / 2 / viewpoint.focalLength;
  }

  draw(poses: Float32Array): void {
    const { sky, bodies, fixtures } = this.model;
    this.raster.clear(lit(sky, 1, this.light));
    for (let body = 0; body < bodies.length; body++) {
      if (body !== this.viewpoint.hidden) this.drawBody(bodies[body], poses, body * POSE_SIZE, FIRST_BODY + body);
    }
    this.drawBody(fixtures, AT_ORIGIN, 0, FIXTURES);
  }

  private drawBody(clusters: readonly Cluster[], poses: Float32Array, at: number, id: number): void {
    const { viewpoint } = this;
    this.id = id;
    rotation.load(poses, at + 3);
    eye.copy(viewpoint.eye).subtract(offset.load(poses, at)).unrotate(rotation);
    toSun.copy(this.light.toSun).unrotate(rotation);
    right.set(-1, 0, 0).rotate(viewpoint.orientation).unrotate(rotation);
    ahead.set(0, 0, 1).rotate(viewpoint.orientation).unrotate(rotation);
    down.copy(ahead).cross(right);
    for (const cluster of clusters) {
      if (this.toleranceAt(cluster) < 0) continue;
      for (const part of cluster.parts) this.drawPart(part);
    }
  }

  /** The metres of detail that would not show in a sphere, or -1 if none of it would. */
  private toleranceAt({ centre, radius }: Sphere): number {
    const { spreadX, spreadY, viewpoint } = this;
    const depth = offset.copy(centre).subtract(eye).dot(ahead);
    if (depth + radius < viewpoint.near || depth - radius > viewpoint.far) return -1;
    if (Math.abs(offset.dot(right)) - depth * spreadX > radius * length2(1, spreadX)) return -1;
    if (Math.abs(offset.dot(down)) - depth * spreadY > radius * length2(1, spreadY)) return -1;
    const tolerance = (TOLERANCE * Math.max(depth - radius, 0)) / viewpoint.focalLength;
    return radius < tolerance ? -1 : tolerance;
  }

  private drawPart(part: Part): void {
    const tolerance = this.toleranceAt(part);
    if (tolerance < 0) return;
    const mesh = part.meshWithin(tolerance);
    this.project(mesh.points);
    this.drawFaces(mesh, part);
  }

  private project(points: Float64Array): void {
    const { middleX, middleY } = this;
    const { focalLength } = this.viewpoint;
    if (seen.length < (SEEN * points.length) / 3) seen = new Float64Array((SEEN * points.length) / 3);
    const into = seen;
    for (let from = 0, to = 0; from < points.length; from += 3, to += SEEN) {
      const x = points[from] - eye.x;
      const y = points[from + 1] - eye.y;
      const z = points[from + 2] - eye.z;
      const across = (into[to] = x * right.x + y * right.y + z * right.z);
      const below = (into[to + 1] = x * down.x + y * down.y + z * down.z);
      const scale = focalLength / (into[to + 2] = x * ahead.x + y * ahead.y + z * ahead.z);
      into[to + 3] = middleX + across * scale;
      into[to + 4] = middleY + below * scale;
    }
  }

  private drawFaces({ planes, corners, firstCorners }: Mesh, { isSolid, colour, glows }: Part): void {
    const { raster, light } = this;
    const { focalLength } = this.viewpoint;
    for (let face = 0; face < firstCorners.length - 1; face++) {
      const normal = offset.load(planes, 4 * face);
      const clearance = normal.dot(eye) - planes[4 * face + 3];
      if (isSolid ? clearance <= 0 : clearance === 0) continue;
      if (!raster.trace(outline, this.clip(corners, firstCorners[face], firstCorners[face + 1]))) continue;

      const perX = -normal.dot(right) / (clearance * focalLength);
      const perY = -normal.dot(down) / (clearance * focalLength);
      const atOrigin = -normal.dot(ahead) / clearance - perX * this.middleX - perY * this.middleY;
      const sunlight = Math.max(0, clearance > 0 ? normal.dot(toSun) : -normal.dot(toSun));
      const strength = glows ? 1 : light.ambient + light.direct * sunlight;
      raster.fill(atOrigin, perX, perY, lit(colour, strength, light), this.id);
    }
  }

  /** Writes the outline of as much of a face as is beyond the near plane, and counts its corners (Sutherland-Hodgman). */
  private clip(corners: Int32Array, first: number, end: number): number {
    const { near } = this.viewpoint;
    const points = seen;
    let count = 0;
    for (let corner = first, from = SEEN * corners[end - 1]; corner < end; corner++) {
      const to = SEEN * corners[corner];
      const shows = points[to + 2] >= near;
      if (shows !== points[from + 2] >= near) this.cut(shows ? to : from, shows ? from : to, count++);
      if (shows) {
        outline[2 * count] = points[to + 3];
        outline[2 * count++ + 1] = points[to + 4];
      }
      from = to;
    }
    return count;
  }

  /** Makes a corner of the outline where an edge meets the near plane. */
  private cut(inner: number, outer: number, corner: number): void {
    const { near, focalLength } = this.viewpoint;
    const share = (seen[inner + 2] - near) / (seen[inner + 2] - seen[outer + 2]);
    const scale = focalLength / near;
    outline[2 * corner] = this.middleX + scale * (seen[inner] + share * (seen[outer] - seen[inner]));
    outline[2 * corner + 1] = this.middleY + scale * (seen[inner + 1] + share * (seen[outer + 1] - seen[inner + 1]));
  }
}
