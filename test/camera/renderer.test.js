import { expect, test } from '@jest/globals';
import * as three from 'three';
import { hashNumbers, parseCamera, Photographer, Random } from '../../dist/core/index.js';
import { arenaIds, shippedArena } from '../../dist/agents/games/registry.js';

const GREY = { colour: '#808080', finish: 'glow' };
const STANDING = [0, 0, 0, 0, 0, 0, 1];

/** The picture of player 0, whose body comes before `bodies` and has no shapes. */
function picture({ fixtures = [], bodies = [], poses = [STANDING], seed = 0 }, request) {
  const scene = {
    sky: '#000000',
    fixtures,
    bodies: [{ player: 0, shapes: [] }, ...bodies.map((shape) => ({ shapes: [shape] }))],
    camera: { area: [20, 10], focus: 0, distance: 8 },
  };
  const game = { poses: (into) => into.set(poses.flat()) };
  return shoot({ scene: () => scene }, { options: {}, seed }, game, request);
}

function shoot(arena, setup, game, request) {
  const camera = parseCamera(request);
  const depth = camera.channels.length + 2 * camera.channels.includes('colour');
  const image = new Float32Array(camera.width * camera.height * depth).fill(NaN);
  new Photographer(arena, setup, game, camera).shoot(0, image);
  return image;
}

const square = (half) => [-1, 1].flatMap((sign) => [1, -1].map((side) => [sign * half, side * sign * half]));
const count = (image, value) => image.filter((number) => number === value).length;

/** A shape, the same in three.js, and the share of pixels in which its facets may make the two differ. */
const SOLIDS = [
  [{ type: 'box', size: [1, 2, 9] }, new three.BoxGeometry(1, 2, 9), 0],
  [{ type: 'sphere', radius: 1.5 }, new three.SphereGeometry(1.5, 24, 12), 0.02],
  [{ type: 'cylinder', radius: 1, length: 4 }, new three.CylinderGeometry(1, 1, 4), 0.02],
  [{ type: 'capsule', radius: 1, length: 4 }, new three.CapsuleGeometry(1, 4, 4, 16), 0.02],
];

test.each(SOLIDS)("ids and depths of tumbling %j are those that three.js's rays find", (shape, geometry, share) => {
  const random = new Random(5);
  const within = (reach) => random.between(-reach, reach);
  const meshes = Array.from({ length: 5 }, () => {
    const mesh = new three.Mesh(geometry);
    mesh.position.set(within(6), within(3), 5 + within(4));
    mesh.rotation.set(within(3), within(3), within(3));
    mesh.updateMatrixWorld();
    return mesh;
  });
  const poses = [STANDING, ...meshes.map(({ position, quaternion }) => [...position, ...quaternion])];
  const [width, height] = [40, 30];
  const request = { width, height, channels: ['ids', 'depth'], position: [0, 1, -2], pitch: 10, yaw: 20 };
  const image = picture({ bodies: meshes.map(() => ({ ...shape, ...GREY })), poses }, request);

  const camera = new three.PerspectiveCamera(80, width / height);
  camera.position.set(0, 1, -2);
  camera.rotation.set(three.MathUtils.degToRad(-10), three.MathUtils.degToRad(200), 0, 'YXZ');
  camera.updateMatrixWorld();
  const caster = new three.Raycaster();
  let [hits, wrong] = [0, 0];
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [x, y] = [(pixel % width) + 0.5, Math.floor(pixel / width) + 0.5];
    caster.setFromCamera(new three.Vector2((2 * x) / width - 1, 1 - (2 * y) / height), camera);
    const [hit] = caster.intersectObjects(meshes);
    const [id, depth] = hit ? [3 + meshes.indexOf(hit.object), -camera.worldToLocal(hit.point).z] : [0, 300];
    if (hit) hits++;
    if (image[2 * pixel] !== id || Math.abs(image[2 * pixel + 1] - depth) > (share ? 0.4 : 1e-4)) wrong++;
  }
  expect(hits).toBeGreaterThan(100);
  expect(wrong / (width * height)).toBeLessThanOrEqual(share);
});

test('a floor that passes under the camera has no gap below the horizon, whichever way it faces', () => {
  for (let yaw = -180; yaw < 180; yaw += 15) {
    const fixtures = [{ type: 'floor', outline: square(5000), ...GREY }];
    const image = picture({ fixtures }, { channels: ['ids'], yaw, range: 10_000 });
    expect([count(image.subarray(0, 2048), 0), count(image.subarray(2048), 1)]).toEqual([2048, 2048]);
  }
});

test('from overhead, flat shapes have their true areas, and later markings cover earlier ones', () => {
  const line = (colour, width, ...path) => ({ type: 'marking', path, width, colour, finish: 'glow' });
  // prettier-ignore
  const notched = [[-9, -4], [9, -4], [9, 4], [5, 4], [5, 2], [-5, 2], [-5, 4], [-9, 4]];
  const edge = (z) => [-9, 0, 9].map((x) => [x, 1 + x / 10, z]);
  const fixtures = [
    line('#0a0a0a', 2, [-4, 0], [4, 0]),
    line('#141414', 1, [0.5, -3], [0.5, 2]),
    { type: 'floor', outline: notched, ...GREY },
    { type: 'ribbon', left: edge(-4), right: edge(-5), colour: '#1e1e1e', finish: 'glow' },
    { type: 'floor', outline: square(20), position: [0, 3, 0], colour: '#ffffff', finish: 'net' },
  ];
  const image = picture({ fixtures }, { view: 'overhead', width: 40, height: 20, channels: ['grey'] });
  const areas = [10, 20, 30, 128].map((grey) => count(image, grey) / 4);
  expect(areas).toEqual([14, 5, 18, 124 - 19]);
});

test('the view from above follows the player without turning, and measures depth from its own height', () => {
  const poses = [[3, 0, 5, 0, Math.SQRT1_2, 0, Math.SQRT1_2], STANDING.with(0, 4).with(2, 6)];
  const request = { view: 'above', width: 3, height: 3, span: 3, channels: ['depth'], range: 99 };
  const image = picture({ bodies: [{ type: 'box', size: [1, 4, 1], ...GREY }], poses }, request);
  expect([...image].map(Math.round)).toEqual([48, ...Array(8).fill(99)]);
});

test('several samples give an edge the mean of its colours, and the nearest id', () => {
  const fixtures = [{ type: 'floor', outline: square(5000), colour: '#fe8040', finish: 'glow' }];
  const image = picture({ fixtures }, { width: 1, height: 1, samples: 2, channels: ['colour', 'ids'] });
  expect([...image]).toEqual([127, 64, 32, 1]);
});

test('varied light follows from the seed, and changes only colour', () => {
  const bodies = [{ type: 'sphere', radius: 1, colour: '#808080' }];
  const hash = (seed, light, channel) =>
    hashNumbers(picture({ bodies, poses: [STANDING, STANDING.with(2, 4)], seed }, { light, channels: [channel] }));
  expect(hash(1, 0, 'colour')).toBe(hash(2, 0, 'colour'));
  expect(hash(1, 1, 'colour')).toBe(hash(1, 1, 'colour'));
  expect(hash(1, 1, 'colour')).not.toBe(hash(2, 1, 'colour'));
  expect(hash(1, 1, 'depth')).toBe(hash(2, 0, 'depth'));
});

test('a scene is made once for each choice of loadouts, unless it depends on the seed', () => {
  const skies = (skyOf) => {
    let made = 0;
    const camera = { area: [1, 1], focus: 0, distance: 1 };
    const arena = { scene: (setup) => ({ sky: skyOf(setup, ++made), fixtures: [], bodies: [{ shapes: [] }], camera }) };
    const [options, game] = [{}, { poses: (into) => into.set(STANDING) }];
    const setups = [5, 6, 7].map((seed) => ({ options, seed, loadouts: [seed === 6 ? 'heavy' : 'light'] }));
    return setups.map((setup) => shoot(arena, setup, game, { width: 1, height: 1 })[2]);
  };
  expect(skies((_, made) => `#00000${made}`)).toEqual([1, 2, 1]);
  expect(skies(({ seed }) => `#00000${seed}`)).toEqual([5, 6, 7]);
});

async function pictureOf(id, request) {
  const arena = await shippedArena(id);
  const setup = { options: arena.options.parse({}), seed: 1 };
  const game = arena.create(setup);
  const image = shoot(arena, setup, game, request);
  game.dispose();
  return image;
}

test.each(arenaIds)('in %s a player sees the sky, the fixtures and its own body from behind', async (id) => {
  const ids = new Set(await pictureOf(id, { view: 'chase', channels: ['ids'] }));
  expect([...ids]).toEqual(expect.arrayContaining([0, 1, 2]));
});

test('hockey looks the same on every machine', async () => {
  const request = { view: 'chase', channels: ['colour', 'depth', 'ids'], light: 1, samples: 2 };
  expect(hashNumbers(await pictureOf('hockey-v1', request))).toBe('8b4061c69a32ec73');
});

test.each([
  [{ width: 513 }, /width=513: An image is at most 512 pixels each way/],
  [{ width: 300, height: 300, samples: 2 }, /at most 512 x 512 samples/],
  [{ height: 0 }, /height=0/],
  [{ channels: ['color'] }, /channels=.*"colour"/],
  [{ channels: ['ids', 'ids'] }, /listed twice/],
  [{ widht: 8 }, /Did you mean "width"/],
  ['64x64', /A camera is a mapping/],
])('the camera %j is refused', (request, message) => {
  expect(() => parseCamera(request)).toThrow(message);
});
