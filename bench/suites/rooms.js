// Real-time rooms under load. The spectators are real clients, in this process, so they share the server's cores.
// BENCH_MINUTES sets the length of the first case.
import { setTimeout } from 'node:timers/promises';
import { startServer } from '../serve.js';

const WARM_UP_MS = 5000;
const SPECTATORS_IN_A_ROOM = 10;
const ON_TIME = 99;
let seed = 0;

/** Keeps one room full: when its match ends, all its spectators move on to the next. */
async function keepBusy(client, match, signal) {
  while (!signal.aborted) {
    const { roomId } = await client.open({ ...match, seed: seed++, realTime: true });
    const watch = async () => {
      const room = await client.join(roomId, {}, {});
      await new Promise((resolve) => room.onLeave(resolve));
    };
    await Promise.all(Array.from({ length: SPECTATORS_IN_A_ROOM }, watch));
  }
}

async function readMetrics(client) {
  const text = await (await fetch(`${client.url}/metrics`)).text();
  const value = (name) => Number(new RegExp(`^${name} (.*)`, 'm').exec(text)[1]);
  return {
    ticks: value('touchline_tick_lateness_seconds_count'),
    onTime: value('touchline_tick_lateness_seconds_bucket\\{le="0.02"\\}'),
    megabytes: value('process_resident_memory_bytes') / 1e6,
  };
}

/** The share of ticks under 20 ms late, and the server's memory after each quarter of the run. */
async function load(match, rooms, seconds) {
  const { client, stop } = await startServer();
  const over = new AbortController();
  const busy = [];
  try {
    for (let room = 0; room < rooms; room++, await setTimeout(37)) {
      busy.push(keepBusy(client, match, over.signal).catch((error) => over.signal.aborted || Promise.reject(error)));
    }
    await setTimeout(WARM_UP_MS);
    const samples = [await readMetrics(client)];
    while (samples.length <= 4) samples.push(await setTimeout(250 * seconds).then(() => readMetrics(client)));
    const gain = (name) => samples.at(-1)[name] - samples[0][name];
    return {
      onTime: (100 * gain('onTime')) / gain('ticks'),
      memory: samples.slice(1).map(({ megabytes }) => megabytes),
    };
  } finally {
    over.abort();
    await stop();
    await Promise.all(busy);
  }
}

const row = (game, rooms, value) => ({
  name: `${rooms} ${game} rooms, ${rooms * SPECTATORS_IN_A_ROOM} spectators`,
  value,
  digits: 5,
  unit: '% of ticks under 20 ms late',
});

export default async function* rooms() {
  const hockey = { arena: 'hockey', agents: ['tactician', 'chaser'] };
  const { onTime, memory } = await load(hockey, 50, 60 * (process.env.BENCH_MINUTES ?? 0.5));
  yield row('hockey', 50, onTime);
  yield* memory.map((value, quarter) => ({
    name: `  its memory after ${quarter + 1} of 4 quarters`,
    value,
    unit: 'MB',
  }));
  yield row('hockey', 200, (await load(hockey, 200, 30)).onTime);

  for (let count = 20, share = 100; share >= ON_TIME; count += 4) {
    share = (await load({ arena: 'football', agents: ['random', 'random'] }, count, 15)).onTime;
    yield row('football', count, share);
  }
}
