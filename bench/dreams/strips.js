// node bench/dreams/strips.js OUT.png AGENT SEED GAME...
// The agent plays the real game, and each learned GAME gets the same first frame and the same actions. The rows are the
// real game, each GAME, and the still and moving layers of the first. After 25 frames they go on below.
import { writeFileSync } from 'node:fs';
import { loadAgent } from '../../dist/agents/load.js';
import { seatsFor } from '../../dist/agents/seats.js';
import { resolveAgent } from '../../dist/agents/resolve.js';
import { loadArena } from '../../dist/index.js';
import { contactSheet } from './png.js';

const [FRAMES, FRAMES_IN_A_ROW, LEAST_SIDE] = [50, 25, 60];

const [out, label, seed, ...sources] = process.argv.slice(2);
const arenas = await Promise.all(sources.map((source) => loadArena(source)));
const games = arenas.map((arena) => arena.create({ options: arena.options.parse({}), seed: Number(seed) }));
const [seat] = seatsFor(arenas[0], arenas[0].options.parse({}), Number(seed));
const agent = (await loadAgent(await resolveAgent(label, seat), seat.arena))(seat);
await agent.start?.();

const movingOf = ({ moving, mask }) => moving.map((value, at) => (value * mask[Math.floor(at / 3)]) / 255);
const columns = [];
while (columns.length < FRAMES) {
  const action = new Float32Array(seat.action.size);
  await agent.act(Float32Array.from(games[0].screens()[1].pixels), action);
  for (const game of games) await game.step(action);
  const [{ layers }, real] = games[0].screens();
  const apart = layers ? [layers.still, movingOf(layers)] : [];
  columns.push([real.pixels, ...games.map((game) => game.screens()[0].pixels), ...apart]);
}
await agent.close?.();

const half = (first) =>
  columns[0].map((_, row) => columns.slice(first, first + FRAMES_IN_A_ROW).map((column) => column[row]));
const [{ width, height }] = games[0].screens();
writeFileSync(
  out,
  contactSheet([...half(0), [], ...half(FRAMES_IN_A_ROW)], width, height, Math.ceil(LEAST_SIDE / width)),
);
