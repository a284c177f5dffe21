// The process that a JavaScript or TypeScript bot runs in. Its argument is the bot's file.
import { dirname, resolve } from 'node:path';
import type { Layout } from '../../arenas/layout.js';
import { Random } from '../../arenas/math/random.js';
import { importUserModule } from '../../common/user-module.js';
import { Forfeit, type Seat } from '../agent.js';
import { nameFields, type Bot, type CreateAgent, type Observation } from '../bot.js';
import { layoutAt, type LevelChoice } from '../levels/levels.js';
import { readActions } from '../read-actions.js';
import { host, seatWith } from './host.js';

const file = process.argv[2];

type Choices = LevelChoice & Pick<Seat, 'observation'> & { readonly camera?: unknown };

async function createBot(seat: Seat, match: number): Promise<Choices & { bot: Bot }> {
  const random = new Random(seat.seed);
  Math.random = () => random.next();
  const { default: createAgent, level, decoder, camera } = await importUserModule(file, match);
  if (typeof createAgent !== 'function') {
    throw new Forfeit('invalid', `${file} must "export default function createAgent(seat)".`);
  }
  const { observation } = camera === undefined ? seat : seatWith(camera);
  const bot = await (createAgent as CreateAgent)(
    structuredClone({ ...seat, observation, action: layoutAt(seat, level) }),
  );
  if (typeof bot?.act !== 'function') {
    throw new Forfeit('invalid', `createAgent in ${file} must return an object with a method "act".`);
  }
  return {
    bot,
    camera,
    observation,
    level,
    decoder: typeof decoder === 'string' ? resolve(dirname(file), decoder) : decoder,
  };
}

function observationsIn(flat: Float32Array, layout: Layout): Observation[] {
  const observations = nameFields(layout, flat) as Observation[];
  observations.forEach((named, player) => {
    named.vector = flat.subarray(player * layout.size, (player + 1) * layout.size);
  });
  return observations;
}

await host(file, async (seat, match) => {
  const { bot, observation, ...choice } = await createBot(seat, match);
  const layout = layoutAt(seat, choice.level);
  return {
    ...choice,
    loadout: bot.loadout,
    act: async (flat, actions) => readActions(await bot.act(observationsIn(flat, observation)), layout, actions),
  };
});
