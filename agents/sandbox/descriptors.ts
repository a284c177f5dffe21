import { readdirSync } from 'node:fs';
import { HANDOVER_DESCRIPTOR } from '../hosts/bot-process.js';
import { readProc } from '../hosts/usage.js';

const CLOSE_ON_EXEC = 0o2000000;

let inherited: number[] | undefined;

/** What whoever started this process left open in it. Neither Node nor bubblewrap would keep those from a bot. */
export const inheritedDescriptors = (): number[] =>
  (inherited ??= readdirSync('/proc/self/fd')
    .map(Number)
    .filter((descriptor) => {
      const flags = /^flags:\s*(\d+)/m.exec(readProc(`self/fdinfo/${descriptor}`))?.[1];
      return descriptor > HANDOVER_DESCRIPTOR && flags !== undefined && !(parseInt(flags, 8) & CLOSE_ON_EXEC);
    }));
