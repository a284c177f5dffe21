// Runs in Chromium. It draws the spectator's geometry as cheaply as three.js can: one mesh for each body, no shadows,
// textures or smoothing, and many pictures as the tiles of one canvas, which is read back once.
import * as three from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { geometryOf } from '../../spectator/scene/geometry.ts';

const isDrawn = ({ type, finish }) => type !== 'sign' && finish !== 'glass' && finish !== 'net';

/** Returns a function that draws one picture for each moment, from the eye of each player in turn. */
globalThis.prepare = ({ scene, moments, players, camera: { width, height, fieldOfView, position, range } }) => {
  const material = new three.MeshLambertMaterial({ vertexColors: true, side: three.DoubleSide });
  const meshOf = (shapes) => new three.Mesh(mergeGeometries(shapes.filter(isDrawn).map(geometryOf)), material);
  const bodies = scene.bodies.map(({ shapes }) => meshOf(shapes));
  const world = new three.Scene();
  world.background = new three.Color(scene.sky);
  world.add(meshOf(scene.fixtures), ...bodies, new three.AmbientLight(), new three.DirectionalLight());
  const camera = new three.PerspectiveCamera(fieldOfView, width / height, 0.05, range).rotateY(Math.PI);
  camera.position.set(...position);

  const renderer = new three.WebGLRenderer();
  renderer.setSize(width, height * moments.length);
  renderer.setScissorTest(true);
  const context = renderer.getContext();
  const pixels = new Uint8Array(4 * width * height * moments.length);
  return () => {
    moments.forEach((poses, index) => {
      bodies.forEach((body, at) => {
        body.position.fromArray(poses, 7 * at);
        body.quaternion.fromArray(poses, 7 * at + 3);
        body.visible = at !== index % players;
      });
      bodies[index % players].add(camera);
      renderer.setViewport(0, index * height, width, height);
      renderer.setScissor(0, index * height, width, height);
      renderer.render(world, camera);
    });
    context.readPixels(0, 0, width, height * moments.length, context.RGBA, context.UNSIGNED_BYTE, pixels);
    if (new Set(pixels.subarray(0, 4 * width * height)).size < 8) throw new Error('three.js drew nothing.');
  };
};
