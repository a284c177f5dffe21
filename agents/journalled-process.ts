import { join, resolve } from 'node:path';
import { append, JOURNAL_VARIABLE } from '../core/node/journal.js';
import { BotProcess, type AnswerChannel } from './hosts/bot-process.js';

/** A host that notes in a journal which files its bot opens. */
export class JournalledProcess extends BotProcess {
  constructor(
    command: readonly string[],
    channel: AnswerChannel,
    private readonly journal: string,
  ) {
    super(command, channel, { environment: { ...process.env, [JOURNAL_VARIABLE]: journal } });
  }

  /** Notes a build that is opened on this side. Its manifest holds the hashes of its networks. */
  noteBuild(folder: string): void {
    append(this.journal, ['read', join(resolve(folder), 'agent.json')]);
  }
}
