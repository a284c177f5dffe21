// What the reports of tournaments and of training runs share: a static site that opens from disk or any web server.
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../common/errors.js';
import { packageFile } from '../../common/package-file.js';

const PARTS = 'parts';

export const partFile = (folder: string, name: string): string => join(folder, PARTS, `${name}.js`);

/** Data are scripts, because a page that is opened as a file may not fetch. */
export function writePart(folder: string, name: string, data: unknown): void {
  const script = `deliver(${JSON.stringify(name)}, JSON.parse(${JSON.stringify(JSON.stringify(data))}));\n`;
  writeFileSync(partFile(folder, name), script);
}

/** Refuses a folder that holds anything but an earlier report. */
export function startSite(folder: string, index: unknown): void {
  if (statSync(folder, { throwIfNoEntry: false })?.isFile()) throw new InputError(`${folder} is a file, not a folder.`);
  if (existsSync(folder) && !existsSync(partFile(folder, 'index')) && readdirSync(folder).length > 0) {
    throw new InputError(`${folder} holds other files than a report. Choose another folder.`);
  }
  rmSync(join(folder, PARTS), { recursive: true, force: true });
  mkdirSync(join(folder, PARTS), { recursive: true });
  writePart(folder, 'index', index);
  cpSync(packageFile('dist/report'), folder, { recursive: true });
}
