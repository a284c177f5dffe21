import { Piscina } from 'piscina';
import { newGate, shut, type NativeCallLock } from './native-calls.js';
import { packageFile } from './package-file.js';

const openGates = new Set<NativeCallLock>();
process.on('exit', () => openGates.forEach(shut));

/** Up to `count` threads that run a file of the package. Each starts when it is needed, and stays until `destroy`. */
export class Threads extends Piscina {
  private readonly gate: NativeCallLock;

  constructor(file: string, count: number) {
    const touchlineGate = newGate();
    super({
      filename: packageFile(file),
      minThreads: 0,
      maxThreads: count,
      concurrentTasksPerWorker: Number.MAX_SAFE_INTEGER,
      idleTimeout: Infinity,
      // A thread blocked in Atomics.wait would not hear its bots.
      atomics: 'disabled',
      workerData: { touchlineGate, touchlineThreads: count },
    });
    openGates.add((this.gate = touchlineGate));
    // An error that matters rejects its task. What is left is a result that arrives just after `destroy`.
    this.on('error', () => {});
  }

  override destroy(): Promise<void> {
    if (openGates.delete(this.gate)) shut(this.gate);
    return super.destroy();
  }
}
