// The process behind a Python environment. Its one argument is the request, as JSON.
import '../../agents/onnx/telemetry.js';
import { isInputError } from '../../core/errors.js';
import { RewardError } from '../tasks/open-task.js';
import { ANSWER, Inbox, jsonFrame, QUESTION, send } from './channel.js';
import { parseRequest } from './request.js';
import { Session } from './session.js';

async function serve(): Promise<void> {
  const session = await Session.open(parseRequest(process.argv[2]));
  const inbox = new Inbox(session.given);
  send(session.describe());
  for (let kind = inbox.receive(); kind !== QUESTION.close; kind = inbox.receive()) {
    send(await (kind === QUESTION.step ? session.step(inbox.actions) : session.reset(inbox.seed)));
  }
  await session.close();
}

function report(error: unknown): void {
  try {
    if (error instanceof RewardError) send(jsonFrame(ANSWER.failure, error.message));
    else if (isInputError(error)) send(jsonFrame(ANSWER.refusal, error.message));
    else send(jsonFrame(ANSWER.failure, (error as Error | null)?.stack ?? String(error)));
  } catch {
    // Python has gone, so there is nobody to tell.
  }
}

// What a user's task prints must not land among the frames.
Object.defineProperty(process, 'stdout', { value: process.stderr });
await serve().catch(report);
process.exit();
