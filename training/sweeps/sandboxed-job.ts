// A worker's side of a training job. The job is the user's code, so none of it runs, or is written, outside the sandbox.
import { z } from 'zod';
import { LIMITS } from '../../agents/sandbox/limits.js';
import { SandboxedProcess } from '../../agents/sandbox/sandboxed-process.js';
import { emptySandbox } from '../../agents/sandbox/sandboxed.js';
import { InputError, messageOf } from '../../core/errors.js';
import { packageFile } from '../../core/node/package-file.js';
import { MEBIBYTE } from '../../core/sizes.js';
import { JobQuota } from '../../server/queue/protocol.js';
import type { Trainer } from '../../server/queue/queue-worker.js';
import { piecesOf, type JobResult } from './job.js';

/** docs/reference/workers.md states them. */
const JOB_LIMITS = { ...LIMITS, memory: 4096 * MEBIBYTE, tasks: 256, scratch: 1024 * MEBIBYTE };
const LAST_WORDS_LENGTH = 1000;

const answerSchema = z.union([
  z.object({ file: z.string(), base64: z.string() }),
  z.object({ error: z.string() }),
  z.object({
    ending: z.object({
      status: z.enum(['finished', 'stopped', 'gate-failed', 'diverged']),
      message: z.string().optional(),
      removed: z.array(z.string()),
    }),
  }),
]);

export const trainInSandbox: Trainer = async (order, files, signal): Promise<JobResult> => {
  const sandbox = await emptySandbox(['curricula', 'arenas'].map(packageFile), JOB_LIMITS);
  signal.throwIfAborted();
  const child = new SandboxedProcess(
    [process.execPath, packageFile('dist/training/sweeps/job-host.js')],
    'host',
    sandbox,
  );
  const send = (message: object): void => child.send(`${JSON.stringify(message)}\n`);
  const sending = async (): Promise<void> => {
    for await (const [file, content] of files) for (const piece of piecesOf(file, content)) send(piece);
    send({ order });
  };
  try {
    return (await Promise.all([resultFrom(child, signal), sending()]))[0];
  } finally {
    child.kill();
  }
};

function resultFrom(child: SandboxedProcess, signal: AbortSignal): Promise<JobResult> {
  const pieces = new Map<string, Buffer[]>();
  const quota = new JobQuota();
  let output = '';
  return new Promise((resolve, reject) => {
    const take = (answer: z.output<typeof answerSchema>): void => {
      if ('error' in answer) throw new InputError(answer.error);
      if ('ending' in answer) {
        const written = Object.fromEntries([...pieces].map(([file, parts]) => [file, Buffer.concat(parts)]));
        return resolve({ ...answer.ending, written });
      }
      const piece = Buffer.from(answer.base64, 'base64');
      quota.add(answer.file, piece.length);
      if (!pieces.has(answer.file)) pieces.set(answer.file, []);
      pieces.get(answer.file)!.push(piece);
    };
    signal.addEventListener('abort', () => reject(signal.reason));
    child.listener = {
      receive(answer) {
        try {
          take(answerSchema.parse(answer));
        } catch (error) {
          reject(error);
        }
      },
      printed: (text) => (output = (output + text).slice(-LAST_WORDS_LENGTH)),
      fail: (fault) => reject(new InputError(`${messageOf(fault).replace(/^The bot/, 'The run')} ${output}`.trim())),
    };
  });
}
