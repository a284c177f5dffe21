import { call, messagePack } from '../api.js';
import type { InspectorSource } from './inspector.js';

/** For a recording on the server. */
export function servedSource(id: string, signal: AbortSignal): InspectorSource {
  const name = encodeURIComponent(id);
  const get = async <Body>(path: string): Promise<Body> => {
    const response = await call(`recordings/${name}/${path}`, { signal });
    return messagePack.unpack(new Uint8Array(await response.arrayBuffer()));
  };
  return { address: `#/recording/${name}`, debug: () => get('debug'), inspect: (step) => get(`moments/${step}`) };
}
