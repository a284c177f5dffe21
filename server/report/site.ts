// What the reports of tournaments and of training runs share: a static site that opens from disk or any web server.
import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, systemFailureOf } from '../../core/errors.js';
import { makeFolder } from '../../core/node/make-folder.js';
import { packageFile } from '../../core/node/package-file.js';
import { temporaryFolder, type TemporaryFolder } from '../../core/node/temporary-folder.js';

const PARTS = 'parts';
const DRAFT = '.partial-';

export const partFile = (folder: string, name: string): string => join(folder, PARTS, `${name}.js`);

/** Data are scripts, because a page that is opened as a file may not fetch. */
export function writePart(folder: string, name: string, data: unknown): void {
  const script = `deliver(${JSON.stringify(name)}, JSON.parse(${JSON.stringify(JSON.stringify(data))}));\n`;
  writeFileSync(partFile(folder, name), script);
}

/** `fill` adds files to a draft of the site. An earlier report is replaced only once the draft is complete. */
export function writeSite(folder: string, index: unknown, fill?: (draft: string) => void): void {
  let temporary: TemporaryFolder | undefined;
  try {
    requireReportOrNothing(folder);
    makeFolder(folder);
    temporary = temporaryFolder(DRAFT, folder);
    const draft = temporary.path;
    mkdirSync(join(draft, PARTS));
    writePart(draft, 'index', index);
    cpSync(packageFile('dist/report'), draft, { recursive: true });
    fill?.(draft);
    rmSync(join(folder, PARTS), { recursive: true, force: true });
    for (const name of readdirSync(draft)) renameSync(join(draft, name), join(folder, name));
  } catch (error) {
    const failure = systemFailureOf(error);
    if (!failure) throw error;
    throw new InputError(
      `Cannot write the report in ${folder}: ${failure.reason}. "report --out" takes another folder.`,
    );
  } finally {
    temporary?.remove();
  }
}

function requireReportOrNothing(folder: string): void {
  if (statSync(folder, { throwIfNoEntry: false })?.isFile()) throw new InputError(`${folder} is a file, not a folder.`);
  if (!existsSync(folder) || existsSync(partFile(folder, 'index'))) return;
  if (readdirSync(folder).some((name) => !name.startsWith(DRAFT))) {
    throw new InputError(`${folder} holds other files than a report. Choose another folder.`);
  }
}
