import { pageOf, pathOf } from '../addresses.js';
import { fetchPacked } from '../api.js';
import type { InspectorSource } from './inspector.js';

/** For a recording on the server. */
export const servedSource = (id: string, signal: AbortSignal): InspectorSource => ({
  address: pageOf('recording', id),
  debug: () => fetchPacked(pathOf('recordings', id, 'debug'), signal),
  inspect: (step) => fetchPacked(pathOf('recordings', id, 'moments', `${step}`), signal),
});
