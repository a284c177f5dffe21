// The process behind a Python environment. Its one argument is the request, as JSON.
import '../../agents/onnx/telemetry.js';
import { jsonFrame } from '../../agents/hosts/frames.js';
import { isInputError } from '../../core/errors.js';
import { RewardError } from '../tasks/open-task.js';
import { ANSWER, Declined, Inbox, QUESTION, send } from './channel.js';
import { parseRequest } from './request.js';
import { Session } from './session.js';

function answer(session: Session, kind: number, inbox: Inbox): Uint8Array | Promise<Uint8Array> {
  switch (kind) {
    case QUESTION.step:
      return session.step(inbox.numbers);
    case QUESTION.reset:
      return session.reset(JSON.parse(inbox.payload.toString()));
    case QUESTION.state:
      return session.state();
    case QUESTION.render:
      return session.render();
    case QUESTION.save:
      return session.save();
    default:
      return session.restore(inbox.payload);
  }
}

async function serve(): Promise<void> {
  const request = parseRequest(process.argv[2]);
  const session = await Session.open(request);
  const inbox = new Inbox(request.counter);
  send(session.describe());
  for (let kind = inbox.receive(); kind !== QUESTION.close; kind = inbox.receive()) {
    try {
      send(await answer(session, kind, inbox));
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
      send(jsonFrame(ANSWER.declined, error.message));
    }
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
