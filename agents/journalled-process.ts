import { join, resolve } from 'node:path';
import { append, JOURNAL_VARIABLE } from '../core/node/journal.js';
import type { Answer } from './distant-agent.js';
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

  /** The builds that a bot plays through are opened on this side. A manifest holds the hashes of its networks. */
  override receive(answer: Answer): void {
    for (const build of [answer.decoder, answer.drills]) {
      if (typeof build === 'string') append(this.journal, ['read', join(resolve(build), 'agent.json')]);
    }
    super.receive(answer);
  }
}
