import { execFile, spawn, type ChildProcess } from 'node:child_process';
import type { Socket } from 'node:net';
import { JOURNAL_VARIABLE } from '../../core/node/journal.js';
import { isWindows } from '../../core/node/platform.js';
import { Forfeit } from '../agent.js';
import type { Answer } from '../distant-agent.js';
import { answerReader, FrameReader, type AnswerListener } from './answer-reader.js';
import { frame, HOST_DESCRIPTOR, QUESTION } from './frames.js';
import { MAILBOX_DESCRIPTOR } from './mailbox.js';
import { MatchMailbox } from './match-mailbox.js';

/** Where the command finds the `handover` of its launch. */
export const HANDOVER_DESCRIPTOR = 5;

/** A program answers on its standard output, and one of ours on HOST_DESCRIPTOR. */
export type AnswerChannel = 'standard' | 'host';

interface Launch {
  readonly environment?: NodeJS.ProcessEnv;
  /** Where a host notes the files that its bot opens. */
  readonly journal?: string;
  /** Whether the host may be polled through a mailbox, which saves time but costs CPU. */
  readonly isPolled?: boolean;
  readonly handover?: Uint8Array;
  /** Descriptors of ours that the command would inherit. It gets pipes in their place. */
  readonly masked?: readonly number[];
}

/**
 * Runs a command beside a watcher that reads descriptor 4. However this process ends, `kill -9` included, that read
 * returns and the watcher kills the bot's whole process group.
 */
const WITH_WATCHER = '(exec <&4 >/dev/null 2>&1 3>&-; read _; kill -KILL 0) & exec "$@" 4<&-';

/** Every core already runs a match, so a library's thread pool would only spin, on the bot's own time. */
const ENVIRONMENT = {
  OMP_NUM_THREADS: '1',
  OPENBLAS_NUM_THREADS: '1',
  MKL_NUM_THREADS: '1',
  ORT_DISABLE_TELEMETRY: '1',
  PYTHONUNBUFFERED: '1',
  // A log is read as UTF-8. Python would write a pipe in the system's code page, and fail on what that lacks.
  PYTHONIOENCODING: 'utf-8:backslashreplace',
  PYTHONDONTWRITEBYTECODE: '1',
  PYTHONHASHSEED: '0',
};

/** Touchline's own secrets are no bot's business. */
const WITHHELD = { TOUCHLINE_TOKEN: undefined, TOUCHLINE_REDIS_PASSWORD: undefined };

/** How long a dead bot's last words may take to arrive, should something have escaped with its pipes. */
const DRAIN_MS = 500;
const SETTLED = Promise.resolve();

/** A bot's process and its pipes. */
export class BotProcess implements AnswerListener {
  listener?: AnswerListener;
  alive = true;
  readonly journal?: string;
  /** Windows has none. There, Node has the system end its children when it ends itself. */
  private readonly hasProcessGroup = !isWindows();
  private mailbox?: MatchMailbox;
  private readonly frames = new FrameReader(this);
  private readonly child: ChildProcess;
  private readonly questions: Socket;

  constructor(
    command: readonly string[],
    channel: AnswerChannel,
    { environment = process.env, journal, isPolled, handover, masked = [] }: Launch = {},
  ) {
    this.journal = journal;
    const [program, ...args] = this.hasProcessGroup ? ['/bin/sh', '-c', WITH_WATCHER, 'sh', ...command] : command;
    const standard = channel === 'standard';
    const opened = [standard, true, true, !standard, true, handover !== undefined];
    for (const descriptor of masked) opened[descriptor] = true;
    if (isPolled) this.mailbox = MatchMailbox.open();
    const wanted: ('pipe' | number | false)[] = opened.map((open) => open && 'pipe');
    if (this.mailbox) wanted[MAILBOX_DESCRIPTOR] = this.mailbox.descriptor;
    this.child = spawn(program, args, {
      stdio: Array.from(wanted, (each) => each || 'ignore'),
      // Either way, a Ctrl-C that is meant for us does not reach the bot, which would forfeit.
      detached: this.hasProcessGroup,
      windowsHide: true,
      env: { ...ENVIRONMENT, ...environment, ...(journal && { [JOURNAL_VARIABLE]: journal }), ...WITHHELD },
    });
    const pipes = this.child.stdio as unknown as Socket[];
    this.questions = pipes[standard ? 0 : HOST_DESCRIPTOR];
    const answers = pipes[standard ? 1 : HOST_DESCRIPTOR];

    const printed = (text: string): void => this.printed(text);
    for (const pipe of this.pipes()) {
      // A broken pipe means that the process is ending, which is reported with its exit code.
      pipe.on('error', () => {});
      if (pipe === answers && !standard) pipe.on('data', (chunk: Buffer) => this.frames.read(chunk));
      else if (pipe.readable) pipe.setEncoding('utf8').on('data', pipe === answers ? answerReader(this) : printed);
    }
    if (handover) pipes[HANDOVER_DESCRIPTOR].end(handover);
    this.child.on('error', (error) => this.fail(error));
    this.child.on('exit', (code, signal) => {
      const how = signal ? `was killed by ${signal}` : `exited with code ${code}`;
      const report = (): void => this.fail(new Forfeit('crashed', `The bot ${how}.`));
      this.kill();
      this.child.on('close', report);
      setTimeout(report, DRAIN_MS).unref();
    });
  }

  get pid(): number {
    return this.child.pid!;
  }

  receive(answer: Answer): void {
    this.listener?.receive(answer);
  }

  fail(fault: unknown): void {
    this.listener?.fail(fault);
  }

  printed(text: string): void {
    this.listener?.printed(text);
  }

  send(data: string | Uint8Array): void {
    this.questions.write(data);
  }

  /** Sends one of our hosts the observations of a step. */
  ask(observations: Float32Array): void {
    const posted = this.mailbox?.post(observations);
    this.send(posted ?? frame(QUESTION.observations, observations));
    // The other bots are asked first, and think meanwhile.
    if (posted) void SETTLED.then(this.collect);
  }

  /** An idle process must not keep ours alive. */
  setIdle(idle: boolean): void {
    for (const handle of [this.child, ...this.pipes()]) handle[idle ? 'unref' : 'ref']();
    this.mailbox?.setInUse(!idle);
  }

  /** Closes a plain program's input, and gives it a moment to save its work. */
  async dismiss(graceMs: number): Promise<void> {
    if (!this.alive) return;
    const timer = setTimeout(() => this.kill(), graceMs);
    this.questions.end();
    await new Promise((resolve) => this.child.on('exit', resolve));
    clearTimeout(timer);
  }

  kill(): void {
    if (!this.alive) return;
    this.alive = false;
    this.mailbox?.close();
    this.mailbox = undefined;
    if (!this.hasProcessGroup) return this.killTree();
    try {
      process.kill(-this.pid, 'SIGKILL');
    } catch {
      // It has already gone.
    }
  }

  private readonly collect = (): void => {
    try {
      const answer = this.mailbox?.collect();
      if (answer) this.frames.readPosted(answer);
    } catch (fault) {
      this.fail(fault);
    }
  };

  /** Once a process has ended, its number may be another's. */
  private killTree(): void {
    const { child } = this;
    if (child.pid === undefined || (child.exitCode ?? child.signalCode) !== null) return;
    execFile('taskkill', ['/pid', String(child.pid), '/t', '/f'], { windowsHide: true }, () => child.kill('SIGKILL'));
  }

  private pipes(): Socket[] {
    return this.child.stdio.filter(Boolean) as Socket[];
  }
}
