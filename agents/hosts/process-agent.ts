import { resolve } from 'node:path';
import { append } from '../../core/node/journal.js';
import { Forfeit, type Seat } from '../agent.js';
import { DistantAgent, type Answer } from '../distant-agent.js';
import { SandboxedProcess } from '../sandbox/sandboxed-process.js';
import type { BotProcess } from './bot-process.js';
import { BoundedLog } from './bounded-log.js';
import { lacksProc, listedCpuSecondsOf } from './process-list.js';
import { cpuSecondsOf } from './usage.js';

const LAST_LINES = 6;

/** A bot in a child process, with its log and its CPU time. */
export abstract class ProcessAgent extends DistantAgent {
  readonly isCpuSlowToRead = lacksProc();
  private readonly output = new BoundedLog();

  constructor(
    seat: Seat,
    protected readonly process: BotProcess,
  ) {
    super(seat, !(process instanceof SandboxedProcess));
    process.listener = {
      receive: (answer) => this.receive(answer),
      printed: (text) => this.output.add(text),
      fail: (fault) => this.fail(this.withLastWords(fault)),
    };
  }

  cpuSeconds(): number | undefined {
    return (this.isCpuSlowToRead ? listedCpuSecondsOf : cpuSecondsOf)(this.process.pid);
  }

  log(): string {
    return this.output.toString();
  }

  protected override takeChoices(answer: Answer): void {
    super.takeChoices(answer);
    const { journal } = this.process;
    // Layers are opened on this side, unseen by the host. A build's manifest holds the hashes of its networks.
    if (journal)
      for (const build of Object.values(this.layers)) append(journal, ['read', resolve(build, 'agent.json')]);
  }

  /** A process that died has usually just printed why. */
  private withLastWords(fault: unknown): unknown {
    const lastWords = this.log().trimEnd().split('\n').slice(-LAST_LINES).join('\n').slice(-1000);
    if (!(fault instanceof Forfeit) || fault.status !== 'crashed' || lastWords === '') return fault;
    return new Forfeit('crashed', `${fault.message}\nIt last printed:\n${lastWords}`);
  }
}
