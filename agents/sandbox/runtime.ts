// What a sandboxed bot sees of this machine beside its own files: programs and libraries, and no one's data.
import { execFile } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { refuse } from '../../core/errors.js';
import { packageFile } from '../../core/node/package-file.js';

export const SYSTEM_PROGRAMS = ['/usr/local/bin', '/usr/bin', '/bin'];
const SYSTEM_SETTINGS = /^(alternatives|ld\.so\.cache|java.*)$/;

/** Not the whole prefix, which may be a home or, like /usr, hold the server's own folder. */
const installedAt = (prefix: string): string[] =>
  ['bin', 'lib', 'lib64', 'libexec', 'pyvenv.cfg'].map((name) => join(prefix, name));

/** The system's programs, Node and Touchline. */
export function commonRuntime(): string[] {
  const system = [...['/', '/usr', '/usr/local'].flatMap(installedAt), '/usr/share'];
  const settings = readdirSync('/etc').filter((name) => SYSTEM_SETTINGS.test(name));
  const node = [process.execPath, join(process.execPath, '../../lib')];
  const touchline = ['package.json', 'dist', 'python', 'builds'].map(packageFile);
  const packages = createRequire(import.meta.url).resolve.paths('touchline')!;
  return [
    ...[...system, ...settings.map((name) => join('/etc', name)), ...node, ...touchline],
    ...packages.filter((folder) => folder.endsWith('/node_modules')),
  ].filter(existsSync);
}

export interface PythonRuntime {
  /** The interpreter itself, where the one on the path may be a version manager's shim. */
  readonly executable: string;
  readonly programs: string;
  /** Where `pip install --user` puts packages. */
  readonly userBase: string;
  readonly paths: readonly string[];
  readonly packages: readonly string[];
}

const DESCRIBE_PYTHON =
  'import json, site, sys; print(json.dumps([sys.executable, sys.prefix, sys.base_prefix, site.getuserbase(), site.getusersitepackages(), *site.getsitepackages()]))';

const pythons = new Map<string, Promise<PythonRuntime>>();

/** Runs the interpreter outside the sandbox, so it must be one that this machine's user chose. */
export function pythonRuntime(interpreter: string): Promise<PythonRuntime> {
  if (!pythons.has(interpreter)) pythons.set(interpreter, askPython(interpreter));
  return pythons.get(interpreter)!;
}

async function askPython(interpreter: string): Promise<PythonRuntime> {
  // -I keeps the working folder, which may hold a bot named json.py, off the import path.
  const asking = promisify(execFile)(interpreter, ['-I', '-c', DESCRIBE_PYTHON]);
  const { stdout } = await asking.catch(refuse(`Cannot ask ${interpreter} where it is installed`));
  const [executable, prefix, basePrefix, userBase, ...packages]: string[] = JSON.parse(stdout);
  const paths = [...installedAt(prefix), ...installedAt(basePrefix), executable, packages[0]].filter(existsSync);
  return { executable, programs: dirname(executable), userBase, paths, packages };
}
