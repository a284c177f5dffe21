import { constants } from 'node:os';

/** Lets a command wind up on Ctrl-C, and sets the exit code that a shell expects. A second Ctrl-C ends it at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => {
      process.exitCode = 128 + constants.signals[name];
      // npm passes on the signal that the terminal has already sent to us, so an instant repeat is the same Ctrl-C.
      setTimeout(() => process.once(name, () => process.exit()), 500).unref();
      controller.abort();
    });
  }
  return controller.signal;
}

export const until = (signal: AbortSignal): Promise<unknown> =>
  signal.aborted ? Promise.resolve() : new Promise((resolve) => signal.addEventListener('abort', resolve));
