import { readdirSync } from 'node:fs';
import { parse } from 'node:path';
import { Forfeit } from '../agent.js';
import type { Answer } from '../distant-agent.js';
import { BotProcess, HANDOVER_DESCRIPTOR, type AnswerChannel } from '../hosts/bot-process.js';
import { bytesMountedAt, footprintOf, readProc } from '../hosts/usage.js';
import { inBubblewrap, scratchOf } from './bubblewrap.js';
import { limitBehind, LIMITS, namesOf, type Limit, type Limits } from './limits.js';
import type { Sandbox } from './sandbox.js';
import { systemCallFilter } from './system-calls.js';

const MEASURE_EVERY_MS = 50;
const LAST_WORDS_LENGTH = 4000;

const environmentOf = ({ searchPath, pythonUserBase }: Sandbox): NodeJS.ProcessEnv => ({
  PATH: searchPath,
  HOME: '/tmp',
  LANG: 'C.UTF-8',
  PYTHONUSERBASE: pythonUserBase,
  // esbuild, which compiles TypeScript, would start a thread for each core.
  GOMAXPROCS: '1',
});

const CLOSE_ON_EXEC = 0o2000000;

let inherited: number[] | undefined;

/** What whoever started this process left open in it. Neither Node nor bubblewrap would keep those from a bot. */
const inheritedDescriptors = (): number[] =>
  (inherited ??= readdirSync('/proc/self/fd')
    .map(Number)
    .filter((descriptor) => {
      const flags = /^flags:\s*(\d+)/m.exec(readProc(`self/fdinfo/${descriptor}`))?.[1];
      return descriptor > HANDOVER_DESCRIPTOR && flags !== undefined && !(parseInt(flags, 8) & CLOSE_ON_EXEC);
    }));

/** A bot's process in a sandbox. It is killed as soon as it is seen over a limit. */
export class SandboxedProcess extends BotProcess {
  private readonly watch = setInterval(() => this.measure(), MEASURE_EVERY_MS).unref();
  private measuredAt = 0;
  private answered = false;
  private printedLength = 0;
  private lastWords = '';

  constructor(
    command: readonly string[],
    channel: AnswerChannel,
    private readonly sandbox: Sandbox,
  ) {
    super(inBubblewrap(command, sandbox), channel, {
      environment: environmentOf(sandbox),
      handover: systemCallFilter(),
      masked: inheritedDescriptors(),
    });
  }

  override receive(answer: Answer): void {
    // The first answer is always measured, so a match cannot be too short for the limits to count.
    if (performance.now() - this.measuredAt > MEASURE_EVERY_MS || !this.answered) this.measure();
    this.answered = true;
    const { error } = answer;
    super.receive(typeof error === 'string' ? { ...answer, error: explained(error, error, this.sandbox) } : answer);
  }

  override fail(fault: unknown): void {
    const crashed = fault instanceof Forfeit && fault.status === 'crashed';
    super.fail(crashed ? new Forfeit('crashed', explained(fault.message, this.lastWords, this.sandbox)) : fault);
  }

  override printed(text: string): void {
    super.printed(text);
    this.lastWords = (this.lastWords + text).slice(-LAST_WORDS_LENGTH);
    this.printedLength += text.length;
    if (this.printedLength > this.limits.output) this.stopFor('output');
  }

  override kill(): void {
    clearInterval(this.watch);
    super.kill();
  }

  private get limits(): Limits {
    return this.sandbox.limits ?? LIMITS;
  }

  private fillsScratch(): boolean {
    const isFull = ([path, size]: [string, number]): boolean => bytesMountedAt(this.pid, path) > size;
    return this.sandbox.isOldBubblewrap && scratchOf(this.sandbox).some(isFull);
  }

  private measure(): void {
    if (!this.alive) return;
    const { bytes, tasks } = footprintOf(this.pid);
    this.measuredAt = performance.now();
    if (bytes > this.limits.memory) this.stopFor('memory');
    else if (tasks > this.limits.tasks) this.stopFor('tasks');
    else if (this.fillsScratch()) this.stopFor('scratch');
  }

  private stopFor(limit: Limit): void {
    super.fail(new Forfeit('crashed', `The bot went over the sandbox's ${namesOf(this.limits)[limit]}.`));
    this.kill();
  }
}

function explained(message: string, complaint: string, { withheld = [], limits = LIMITS }: Sandbox): string {
  const limit = limitBehind(complaint);
  if (limit) return `The bot seems to have met the sandbox's ${namesOf(limits)[limit]}. ${message}`;
  const missed = withheld.filter((name) => complaint.includes(parse(name).name)).join(', ');
  if (missed === '') return message;
  return `The sandbox withholds ${missed}, which may be someone else's. Give this bot a folder of its own. ${message}`;
}
