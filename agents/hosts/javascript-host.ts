// The process that a JavaScript or TypeScript bot runs in. Its argument is the bot's file.
import { dirname, resolve } from 'node:path';
import { Random } from '../../core/math/index.js';
import { JOURNAL_VARIABLE, keepJournal } from '../../core/node/journal.js';
import { isLoneModule, isPlainModule } from '../../core/node/plain-module.js';
import { importUserModule } from '../../core/node/user-module.js';
import { Forfeit, type Agent, type Seat } from '../agent.js';
import { observationsIn, type Bot, type CreateAgent } from '../bot.js';
import { Debug } from '../debug.js';
import { layersNamedIn, layoutAt } from '../levels/choice.js';
import { readActions } from '../read-actions.js';
import { host, seatWith } from './host.js';

const file = process.argv[2];
keepJournal();

type Choices = Pick<Agent, 'level' | 'layers'> & Pick<Seat, 'observation'> & { readonly camera?: unknown };

async function createBot(seat: Seat, match: number, debug: Debug): Promise<Choices & { bot: Bot }> {
  const random = new Random(seat.seed);
  Math.random = () => random.next();
  // It takes hooks to load a module's own imports afresh, and to note the files that it imports.
  const isPlain = match > 0 ? isLoneModule(file) : isPlainModule(file);
  const needsHooks = JOURNAL_VARIABLE in process.env || !isPlain;
  const exports = await importUserModule(file, match, needsHooks);
  const { default: createAgent, level, camera } = exports;
  if (typeof createAgent !== 'function') {
    throw new Forfeit('invalid', `${file} must "export default function createAgent(seat)".`);
  }
  const { observation } = camera === undefined ? seat : seatWith(camera);
  const bot = await (createAgent as CreateAgent)({
    ...structuredClone({ ...seat, observation, action: layoutAt(seat, level) }),
    debug,
  });
  if (typeof bot?.act !== 'function') {
    throw new Forfeit('invalid', `createAgent in ${file} must return an object with a method "act".`);
  }
  const layers = layersNamedIn(exports, seat);
  for (const name in layers) layers[name] = resolve(dirname(file), layers[name]);
  return { bot, camera, observation, level: level as string | undefined, layers };
}

void host(file, async (seat, match) => {
  const debug = new Debug();
  const { bot, observation, ...choice } = await createBot(seat, match, debug);
  const layout = layoutAt(seat, choice.level);
  return {
    ...choice,
    loadout: bot.loadout,
    takeMarks: () => debug.take(),
    act(flat, actions) {
      const returned = bot.act(observationsIn(flat, observation));
      if (Array.isArray(returned)) return readActions(returned, layout, actions);
      return Promise.resolve(returned).then((settled) => readActions(settled, layout, actions));
    },
  };
});
