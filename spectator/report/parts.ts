import { unpack } from 'msgpackr';
import type { Inspector } from '../../server/match/inspection.js';
import type { Simulator } from '../../server/report/resimulate.js';
import type { RecordingPart, ReportParts } from '../../server/wire.js';
import { fromBase64 } from '../base64.js';
import { delay } from '../delay.js';
import { element } from '../dom.js';
import type { InspectorSource } from '../inspect/inspector.js';

const delivered = new Map<string, unknown>();
Object.assign(globalThis, { deliver: (name: string, data: unknown) => delivered.set(name, data) });

/** A page that is opened as a file may not fetch, so each part of the report is a script that delivers it. */
async function part<Data>(name: string): Promise<Data> {
  if (!delivered.has(name)) {
    await new Promise((onload, reject) => {
      const onerror = (): void => reject(new Error(`The report lacks parts/${name}.js.`));
      document.head.append(element('script', { src: `parts/${name}.js`, onload, onerror }));
    });
  }
  return delivered.get(name) as Data;
}

export const loadIndex = <Index = ReportParts['index']>(): Promise<Index> => part('index');

export const loadBot = (place: number): Promise<ReportParts['bot']> => part(`bot-${place}`);

/** A match's entry in the parts of this kind. */
async function entryOf(kind: 'replays' | 'debug', match: number): Promise<Uint8Array<ArrayBuffer>> {
  const { replaysInAPart } = await loadIndex();
  const entries = await part<ReportParts[typeof kind]>(`${kind}-${Math.floor(match / replaysInAPart)}`);
  const entry = entries[match % replaysInAPart];
  if (!entry) throw new Error('The replay of this match was lost before the report was made.');
  return fromBase64(entry);
}

export function inspectorSource(match: number): InspectorSource {
  let opened: Promise<Inspector> | undefined;
  const open = async (): Promise<Inspector> =>
    (await part<Simulator>('arena')).inspector(await entryOf('replays', match));
  return {
    address: `#/replay/${match}`,
    debug: async () => ((await loadIndex()).hasLogs ? unpack(await entryOf('debug', match)) : []),
    inspect: async (step) => (await (opened ??= open()))(step),
  };
}

export async function* simulateParts(match: number): AsyncGenerator<RecordingPart> {
  const body = await entryOf('replays', match);
  for await (const simulated of (await part<Simulator>('arena')).parts(body)) {
    yield simulated;
    // The browser draws only while no script runs.
    await delay(0);
  }
}
