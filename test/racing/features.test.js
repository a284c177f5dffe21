import { expect, test } from '@jest/globals';
import { loadModel } from '../../dist/agents/onnx/model.js';
import { initialWeights, loadEngine, tf } from '../../dist/training/engine/index.js';
import { Policy } from '../../dist/training/policy/policy.js';
import { policySettings } from '../../dist/training/policy/settings.js';
import { openTask } from '../../dist/training/tasks/open-task.js';
import { edgesOf } from '../../dist/arenas/racing/tasks/edges.js';
import { demandOf, hasteOf } from '../../dist/arenas/racing/tasks/haste.js';
import { lineAhead } from '../../dist/arenas/racing/tasks/line-ahead.js';
import { crowdingOf } from '../../dist/arenas/racing/tasks/other-cars.js';
import { notesOf } from '../../dist/arenas/racing/tasks/notes.js';
import { straightestPath } from '../../dist/arenas/racing/tasks/straightest-path.js';
import { asTrack, hold, newRace, oval, seenBy } from './support.js';

const observationOf = (race) => Float32Array.from(Object.values(seenBy(race)).flat());

/** What `read` makes of the first car's view, with each car heading along an oval whose bend is from 1,000 to 1,094 m. */
async function readFrom(cars, read) {
  const race = newRace({ track: asTrack(oval({ radius: 30 })), teams: cars.length });
  cars.forEach(({ station, offset, speed }, player) => race.place(player, station, offset, 0, speed));
  const inputs = { seen: observationOf(race), speed: Float32Array.of(cars[0].speed), drift: Float32Array.of(0) };
  const shapes = Object.fromEntries(Object.entries(inputs).map(([name, { length }]) => [name, [1, length]]));
  const program = await (await loadEngine()).compile(shapes, (given) => ({ result: read(given) }));
  return [...(await program.run(inputs).finally(program.dispose)).result];
}

const offsetsFrom = (car) =>
  readFrom([car], ({ seen, speed, drift }) => straightestPath(tf, seen, speed, drift).offsets);

const noteFrom = (cars, choose) =>
  readFrom(cars, ({ seen, speed, drift }) => choose(notesOf(tf, seen, { speed, pace: speed, drift })));

test('on a straight, the straightest path sets off as the car does, and all but keeps straight', async () => {
  const offsets = await offsetsFrom({ station: 0, offset: 4, speed: 30 });
  expect(offsets.slice(0, 2)).toEqual([4, expect.closeTo(4, 1)]);
  const steps = offsets.slice(1).map((offset, at) => Math.abs(offset - offsets[at]));
  expect(Math.max(...steps)).toBeLessThan(0.5);
});

test('it enters a hairpin from the outside, and touches the inside', async () => {
  const offsets = await offsetsFrom({ station: 920, offset: 0, speed: 35 });
  const apex = offsets.indexOf(Math.max(...offsets));
  expect(Math.min(...offsets.slice(0, apex))).toBeLessThan(-3);
  expect(Math.abs(offsets[apex] - 6.5)).toBeLessThan(1);
});

test('haste passes zero where a car must brake for a hairpin', async () => {
  const hasteAt = async (station) => (await noteFrom([{ station, offset: -5, speed: 60 }], ({ level }) => level[2]))[0];
  expect(await hasteAt(800)).toBeLessThan(0);
  expect(await hasteAt(930)).toBeGreaterThan(0);
});

test('a slower car ahead calls for braking, and is placed against the path', async () => {
  const noteOn = async (offset, speed, kind) => {
    const cars = [
      { station: 0, offset: 2, speed: 40 },
      { station: 20, offset, speed },
    ];
    return (await noteFrom(cars, (notes) => notes[kind].at(-2)))[0];
  };
  expect([await noteOn(2, 45, 'level'), await noteOn(2, 30, 'level')]).toEqual([0, expect.closeTo(0.4, 1)]);
  expect([await noteOn(1, 30, 'lateral'), await noteOn(3, 30, 'lateral')].map(Math.sign)).toEqual([-1, 1]);
});

const lineFrom = (car, choose) =>
  readFrom([car], ({ seen, speed, drift }) => choose(lineAhead(tf, seen, { speed, pace: speed, drift }), seen, speed));

test('the line ahead uses the whole width of a hairpin, and turns it with no kink', async () => {
  const car = { station: 940, offset: -5, speed: 30 };
  const offsets = await lineFrom(car, (line) => line.offsets);
  expect([offsets[0], Math.min(...offsets), Math.max(...offsets)]).toEqual([
    -5,
    expect.closeTo(-6.8, 0),
    expect.closeTo(6.8, 0),
  ]);
  const curvatures = await lineFrom(car, (line) => line.curvatures);
  const lengths = await lineFrom(car, (line) => line.lengths);
  expect(curvatures.reduce((sum, bend, at) => sum + bend * lengths[at], 0)).toBeCloseTo(Math.PI, 0);
  // The inside edge has a radius of 23 m.
  expect(1 / Math.max(...curvatures)).toBeGreaterThan(23);
});

test('haste on the line ahead passes zero where a car must brake for a hairpin', async () => {
  const hasteAt = (station) =>
    lineFrom({ station, offset: -5, speed: 60 }, (line, seen, speed) =>
      hasteOf(tf, seen, line, demandOf(tf, line, speed), speed),
    );
  const [[unbraked, , ...early], [, , ...late]] = [await hasteAt(800), await hasteAt(930)];
  expect([unbraked, early[0], early[1], late[0], late[1]].map(Math.sign)).toEqual([1, -1, -1, 1, 1]);
});

test('an edge reads as the room to it, and as below zero where a straight course would cross it', async () => {
  const edgesAt = async (car) => {
    const both = await readFrom([car], ({ seen, speed, drift }) =>
      tf.concat(edgesOf(tf, seen, { pace: speed, drift }), 1),
    );
    return [both.slice(0, both.length / 2), both.slice(both.length / 2)];
  };
  const [left, right] = await edgesAt({ station: 0, offset: 5, speed: 30 });
  expect([left.at(-1), right.at(-1)]).toEqual([2 / 4, 12 / 14].map((room) => expect.closeTo(room)));
  const intoTheBend = await edgesAt({ station: 990, offset: 0, speed: 30 });
  expect(intoTheBend.map((edge) => Math.sign(Math.min(...edge)))).toEqual([1, -1]);
});

test('a car alongside crowds its own side, whether it is just ahead or just behind', async () => {
  const crowdingBy = (station, offset) =>
    readFrom(
      [
        { station: 0, offset: 0, speed: 30 },
        { station, offset, speed: 30 },
      ],
      ({ seen }) => tf.concat(crowdingOf(tf, seen), 1),
    );
  const near = (...values) => values.map((value) => expect.closeTo(value, 0));
  expect(await crowdingBy(1, 2)).toEqual(near(1, 1, 0, 0));
  expect(await crowdingBy(-1, -2)).toEqual(near(0, 0, 1, 1));
  expect(await crowdingBy(30, 2)).toEqual(near(0, 0, 0, 0));
});

test.each(['roadbook', 'pacenotes', 'racecraft'])(
  'on %s, a mirrored circuit is driven as a mirror image',
  async (features) => {
    const policy = new Policy(await openTask({ task: 'racing/race' }), policySettings.parse({ features }));
    const model = await loadModel(policy.player(initialWeights(policy.parameters, 1)));
    const actionOn = async (side) => {
      const race = newRace({ track: asTrack(oval().map(([x, y, ...rest]) => [x, side * y, ...rest])), teams: 2 });
      race.place(0, 930, 2 * side, 0.1 * side, 30);
      race.place(1, 945, -side, 0, 25);
      hold(race, [1, 0.5 * side, 0, 0], 3);
      const observations = observationOf(race);
      return (await model.run({ observations })).actions;
    };
    const [left, right] = [await actionOn(1), await actionOn(-1)];
    await model.dispose();
    expect([left[0] / right[0], left[1] / right[1]]).toEqual([expect.closeTo(1, 2), expect.closeTo(-1, 2)]);
  },
);
