import type { RecordingPart, ReportParts } from '../../server/wire.js';
import { delay } from '../delay.js';
import { element } from '../dom.js';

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

export async function* simulateParts(match: number): AsyncGenerator<RecordingPart> {
  const { replaysInAPart } = await loadIndex();
  const bodies = await part<ReportParts['replays']>(`replays-${Math.floor(match / replaysInAPart)}`);
  const body = bodies[match % replaysInAPart];
  if (!body) throw new Error('The replay of this match was lost before the report was made.');
  const resimulate = await part<(body: Uint8Array) => AsyncIterable<RecordingPart>>('arena');
  for await (const simulated of resimulate(Uint8Array.from(atob(body), (character) => character.charCodeAt(0)))) {
    yield simulated;
    // The browser draws only while no script runs.
    await delay(0);
  }
}
