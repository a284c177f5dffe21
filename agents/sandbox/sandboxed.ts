import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';
import { InputError, messageOf } from '../../core/errors.js';
import { mapParts, partsOf } from '../mixed.js';
import { isShipped } from '../onnx/shipped.js';
import type { AgentSpec } from '../resolve.js';
import { findPython } from '../sources.js';
import { belongingsOf } from './belongings.js';
import type { Belongings } from './sandbox.js';
import type { Limits } from './limits.js';
import { findBubblewrap, isHiddenFromNobody, isOldBubblewrap, isRoot } from './bubblewrap.js';
import { portableCommand } from './portable-command.js';
import { remedyFor } from './remedies.js';
import { commonRuntime, pythonRuntime, SYSTEM_PROGRAMS, type PythonRuntime } from './runtime.js';
import { SandboxedProcess } from './sandboxed-process.js';
import { canFilterSystemCalls } from './system-calls.js';
import type { Sandbox } from './sandbox.js';

const READABLE_BY_ALL = 0o004;

/** Whether an agent is someone's own code or network, to be run on this machine. */
export const needsSandbox = (spec: AgentSpec): boolean =>
  partsOf(spec).some((bot) =>
    bot.kind === 'onnx' ? !isShipped(bot.path) : !['scripted', 'remote'].includes(bot.kind),
  );

/** Marks an agent so that `loadAgent` runs it in a sandbox. Built-in bots and remote seats pass through. */
export async function sandboxed(spec: AgentSpec): Promise<AgentSpec> {
  if (spec.kind === 'mixed') return mapParts(spec, sandboxed);
  if (spec.sandbox || !needsSandbox(spec)) return spec;
  await requireSandbox();
  if (spec.kind === 'command') {
    const { command, ...belongings } = await portableCommand(spec);
    // A script may ask for Python in its first line.
    const sandbox = sandboxFor(belongings, await anyPython());
    if (!command[0].includes('/') && !which.sync(command[0], { path: sandbox.searchPath, nothrow: true })) {
      throw new InputError(`Cannot run "${command[0]}" for ${spec.label}: it is not on the sandbox's path.`);
    }
    return { ...spec, command, sandbox };
  }
  const belongings = await belongingsOf(spec, 'path' in spec ? [spec.path] : []);
  if (spec.kind !== 'python') return { ...spec, sandbox: sandboxFor(belongings) };
  const python = await pythonRuntime(spec.interpreter);
  return { ...spec, interpreter: python.executable, sandbox: sandboxFor(belongings, python) };
}

/** For a program of ours that lays out someone's files itself, and runs them. It may read `paths` too. */
export async function emptySandbox(paths: readonly string[], limits: Limits): Promise<Sandbox> {
  await requireSandbox();
  return { ...sandboxFor({ folder: '/', paths }, await anyPython()), limits, hasScratchRoot: true };
}

async function anyPython(): Promise<PythonRuntime | undefined> {
  try {
    return await pythonRuntime(findPython());
  } catch {
    return undefined;
  }
}

function sandboxFor({ folder, paths, withheld }: Belongings, python?: PythonRuntime): Sandbox {
  const secret = isRoot && paths.find((path) => !(statSync(path).mode & READABLE_BY_ALL));
  if (secret)
    throw new InputError(`Under root a sandboxed bot runs as nobody, who cannot read ${secret}. Use chmod a+rX.`);
  const runtime = commonRuntime();
  const locks = runtime.flatMap((path) => (path.endsWith('/node_modules') ? join(path, '.package-lock.json') : []));
  const bubblewrap = findBubblewrap()!;
  const visible = outermost([...runtime, ...(python?.paths ?? []), ...paths]);
  return {
    bubblewrap,
    isOldBubblewrap: isOldBubblewrap(),
    folder,
    paths,
    withheld,
    visible,
    isHiddenFromNobody: isHiddenFromNobody([...visible, bubblewrap]),
    packages: python?.packages ?? locks,
    searchPath: [...(python ? [python.programs] : []), dirname(process.execPath), ...SYSTEM_PROGRAMS].join(':'),
    pythonUserBase: python?.userBase,
  };
}

/** A path inside another needs no mount, and bubblewrap would refuse it one if it were a link. */
const outermost = (paths: readonly string[]): string[] =>
  [...new Set(paths)].filter((path) => !paths.some((other) => path.startsWith(`${other}/`)));

let trial: Promise<string | undefined> | undefined;

/** Why there is no working sandbox on this machine, if there is none. */
export const whyNoSandbox = (): Promise<string | undefined> => (trial ??= trySandbox());

export async function requireSandbox(): Promise<void> {
  const reason = await whyNoSandbox();
  if (reason) throw new InputError(`Other people's bots run only in a sandbox, and this machine has none: ${reason}`);
}

async function trySandbox(): Promise<string | undefined> {
  if (!canFilterSystemCalls) return 'it needs Linux on x86-64 or ARM64.';
  if (!findBubblewrap())
    return 'bubblewrap (bwrap) is not installed. On Debian or Ubuntu, run: sudo apt install bubblewrap';
  // Limits are measured through the file "children", which a kernel may be built without.
  const script = `cat /proc/1/task/1/children && "$0" --version && echo '@touchline {}' && read _`;
  const child = new SandboxedProcess(
    ['sh', '-c', script, process.execPath],
    'standard',
    sandboxFor({ folder: '/', paths: [] }),
  );
  let output = '';
  return new Promise<string | undefined>((resolve) => {
    child.listener = {
      receive: () => resolve(undefined),
      printed: (text) => (output += text),
      fail: (fault) => resolve(`${output.trim() || messageOf(fault)}\n${remedyFor(output + messageOf(fault))}`),
    };
  }).finally(() => child.kill());
}
