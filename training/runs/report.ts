import { existsSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { writeSite } from '../../server/report/site.js';
import type { ReportParts } from '../../server/wire.js';
import { METRICS_FILE, reportsIn } from './folder.js';

export const isRun = (folder: string): boolean => existsSync(join(folder, METRICS_FILE));

/** A static page of a run's curves. The run may still be going. Returns the steps that it covers. */
export function writeRunReport(folder: string, out: string): number {
  const reports = reportsIn(readFileSync(join(folder, METRICS_FILE), 'utf8'));
  writeSite(out, { run: basename(resolve(folder)), reports } satisfies ReportParts['run']);
  return reports.at(-1)?.steps ?? 0;
}
