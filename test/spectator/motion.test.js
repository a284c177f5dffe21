import { pathToFileURL } from 'node:url';
import { describe, expect, test } from '@jest/globals';
import { build } from 'esbuild';
import { Object3D } from 'three';
import { fromRoot, scratchFolder } from '../support/cli.js';

// dist/ has the spectator only as a whole page, so the parts that need no browser are bundled here.
const outfile = scratchFolder().path('parts.mjs');
const contents = ['live/live-clock', 'scene/poses', 'match-view/frame-buffer'].map(
  (part) => `export * from './${part}.js';`,
);
const stdin = { contents: contents.join(''), resolveDir: fromRoot('spectator') };
await build({ stdin, outfile, bundle: true, format: 'esm' });
const { LiveClock, placeBodies, FrameBuffer } = await import(pathToFileURL(outfile).href);

describe('between frames', () => {
  const view = { stepSeconds: 0.1, scene: { camera: { distance: 30 } } };

  /** Each frame is a step and the x of each body. Returns the x of each at the given step. */
  function placesAt(step, ...frames) {
    const frameBuffer = new FrameBuffer();
    for (const [step, ...places] of frames) {
      const poses = new Uint8Array(Float32Array.from(places.flatMap((x) => [x, 0, 0, 0, 0, 0, 1])).buffer);
      frameBuffer.add({ step, events: [], poses });
    }
    const bodies = [new Object3D(), new Object3D()];
    placeBodies(bodies, frameBuffer.at(step), view);
    return bodies.map(({ position }) => position.x);
  }

  test('bodies move evenly, however the frames are spaced', () => {
    const frames = [
      [0, 0, 0],
      [1, 2, -4],
      [9, 10, 4],
    ];
    expect([0.25, 5, 20].map((step) => placesAt(step, ...frames))).toEqual([
      [0.5, -1],
      [6, 0],
      [10, 4],
    ]);
  });

  test.each([1, 200])('nothing slides when a body is teleported within %i steps', (gap) => {
    const frames = [
      [0, 64, 50],
      [gap, 0, 53],
    ];
    expect(placesAt(gap / 2, ...frames)).toEqual([64, 50]);
    expect(placesAt(gap, ...frames)).toEqual([0, 53]);
  });
});

describe.each([
  ['10 Hz', 0.1, 1],
  ['30 Hz', 1 / 30, 1],
  ['lockstep', 0.03, 150],
])('a live match in %s', (_, gapSeconds, gapSteps) => {
  test('is drawn at an even pace, close behind frames that arrive with jitter', () => {
    const refresh = 1 / 60;
    const stepsPerRefresh = (gapSteps * refresh) / gapSeconds;
    const clock = new LiveClock();
    const arrival = (frame) => gapSeconds * (frame + 0.15 * Math.sin(frame * frame));
    let [frames, previous] = [0, 0];
    for (let now = 0; now < 6; now += refresh) {
      for (; arrival(frames) <= now; frames++) clock.arrived(frames * gapSteps, arrival(frames));
      const step = clock.advance(refresh, now);
      if (now > 2) {
        expect(Math.abs((step - previous) / stepsPerRefresh - 1)).toBeLessThan(0.15);
        expect(now / gapSeconds - step / gapSteps).toBeLessThan(2);
      }
      previous = step;
    }
  });
});
