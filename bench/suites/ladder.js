// A class on one server: 100 sandboxed JavaScript bots on the hockey ladder, and 200 pages that poll it on one token.
// The pages run in this process, so they share the server's cores. BENCH_MINUTES sets the length of the last, quiet part.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { whyNoSandbox } from '../../dist/agents/sandbox/sandboxed.js';
import { packageFile } from '../../dist/core/node/package-file.js';
import { Records } from '../../dist/server/service/records.js';
import { median } from '../measure.js';
import { startServer } from '../serve.js';

const ARENA = 'hockey-v1';
const [ENTRANTS, PAGES, SUBMISSIONS] = [100, 200, 30];
const POLL_MS = 2000;
const TEMPLATE = readFileSync(packageFile('templates/hockey/agent.js'), 'utf8');

const nameOf = (entrant) => `student-${String(entrant).padStart(3, '0')}`;
/** Each version has another top speed, and so another strength. */
const botOf = (version) => TEMPLATE.replace('speed < 15', `speed < ${3 + version / 10}`);

/** Puts the class's first builds in place, as if they had been submitted. */
function enrol(data) {
  const records = new Records(data);
  for (let entrant = 0; entrant < ENTRANTS; entrant++) {
    const name = nameOf(entrant);
    mkdirSync(join(data, 'builds', name), { recursive: true });
    writeFileSync(join(data, 'builds', name, 'bot.js'), botOf(entrant));
    const submitted = new Date().toISOString();
    records.addBuild({ folder: name, arena: ARENA, name, hash: '', bytes: 1, submitted, entry: null });
    records.write('INSERT INTO entries VALUES (?, ?, ?)', ARENA, name, name);
  }
  return records;
}

export default async function* ladder() {
  const skipped = await whyNoSandbox();
  if (skipped) return yield { name: 'a ladder', skipped };
  let records;
  const { client, pid, stop } = await startServer((data) => (records = enrol(data)));
  const token = records.issueToken({ name: nameOf(0), role: 'entrant' });
  const mainThreadMs = () => readFileSync(`/proc/${pid}/task/${pid}/schedstat`, 'utf8').split(' ')[0] / 1e6;
  const seen = { reads: 0, refused: 0 };
  const get = async (path) => {
    const response = await fetch(`${client.url}/${path}`, { headers: { authorization: `Bearer ${token}` } });
    seen.refused += Number(!response.ok);
    return response.text();
  };
  const metric = async (name) => Number(new RegExp(`^${name}.* (.*)`, 'm').exec(await get('metrics'))?.[1] ?? 0);
  const submit = (entrant, version) =>
    client.submit(ARENA, nameOf(entrant), { name: 'bot.js', bytes: Buffer.from(botOf(version)) });
  const over = new AbortController();
  const pages = [];

  try {
    await get(`api/ladders/${ARENA}`);
    for (const path of [`api/ladders/${ARENA}`, `api/tournaments/ladder-${ARENA}`]) {
      const before = mainThreadMs();
      for (let read = 0; read < 100; read++) await get(path);
      yield { name: `a read of ${path}`, value: (mainThreadMs() - before) / 100, unit: 'ms of the main thread' };
    }

    for (let page = 0; page < PAGES; page++, await setTimeout(POLL_MS / PAGES)) {
      const poll = async () => {
        for (; !over.signal.aborted; seen.reads++, await setTimeout(POLL_MS)) await get(`api/ladders/${ARENA}`);
      };
      pages.push(poll());
    }
    const [cpuBefore, readsBefore] = [mainThreadMs(), seen.reads];

    const began = performance.now();
    const { hash } = await submit(ENTRANTS - 1, ENTRANTS);
    const isRated = ({ standings }) => standings.some((standing) => standing.hash === hash && standing.played > 0);
    while (!isRated(JSON.parse(await get(`api/ladders/${ARENA}`)))) await setTimeout(250);
    yield {
      name: "from a new version's upload to its provisional rating",
      value: (performance.now() - began) / 1000,
      unit: 's',
    };

    const uploads = [];
    const results = [];
    for (let entrant = 0; entrant <= SUBMISSIONS; entrant++) {
      results.push(records.read('SELECT count(*) AS count FROM matches')[0].count);
      if (entrant === SUBMISSIONS) break;
      uploads.push(submit(entrant, ENTRANTS + 1 + entrant).catch(() => seen.refused++));
      await setTimeout(60_000 / SUBMISSIONS);
    }
    await Promise.all(uploads);
    const between = results.slice(1).map((count, at) => count - results[at]);
    yield {
      name: `results in the minute of ${SUBMISSIONS} submissions`,
      value: results.at(-1) - results[0],
      unit: 'matches',
    };
    yield { name: '  the fewest between two submissions', value: Math.min(...between), unit: 'matches' };

    for (let quarter = 1; quarter <= 4; quarter++) {
      // Descriptors come and go with the bots of each match.
      const descriptors = [];
      for (let sample = 0; sample < 15; sample++, await setTimeout(1000 * (process.env.BENCH_MINUTES ?? 1)))
        descriptors.push(readdirSync(`/proc/${pid}/fd`).length);
      yield { name: `descriptors in quarter ${quarter} of 4`, value: median(descriptors), unit: 'open' };
      yield { name: '  memory', value: (await metric('process_resident_memory_bytes')) / 1e6, unit: 'MB' };
    }
    const perRead = (mainThreadMs() - cpuBefore) / (seen.reads - readsBefore);
    yield { name: "all the main thread's work, for each read by a page", value: perRead, unit: 'ms' };
    yield {
      name: `requests refused, of ${seen.reads} reads and ${SUBMISSIONS} submissions`,
      value: seen.refused,
      unit: '',
    };
  } finally {
    over.abort();
    await Promise.allSettled(pages);
    records.close();
    await stop();
  }
}
