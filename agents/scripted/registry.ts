import { globSync } from 'tinyglobby';
import { gameOf } from '../../core/registry.js';
import { packageFile } from '../../core/node/package-file.js';
import type { AgentFactory } from '../agent.js';
import { fingerprint } from '../fingerprint.js';
import * as basic from './basic.js';

type Bots = Record<string, AgentFactory>;

const GAME_BOTS: Record<string, (() => Promise<Bots>) | undefined> = {
  hockey: () => import('../../arenas/hockey/bots/index.js'),
  football: () => import('../../arenas/football/bots/index.js'),
  racing: () => import('../../arenas/racing/bots/index.js'),
  battle: () => import('../../arenas/battle/bots/index.js'),
  terrain: () => import('../../arenas/terrain/bots/index.js'),
};

/** The code of each game's first bots, which results name with no hash. It is never brought up to date. */
const FIRST_CODE = [
  'de99d9bbd16c1836', // hockey
  '11dd9d0f91749d14', // football
  'a29072be0a11ce03', // racing
  '3adb4399432c913e', // battle
  'd95012a4f2fd2591', // terrain
  '061c9a8c7ae06af0', // any other game
];

const codeOfGames = new Map<string, string>();

/** Changes with the code of the game's scripted bots. What they import from the arena is fixed by its version. */
export function scriptedHash(arenaId: string, name: string): string {
  const game = gameOf(arenaId);
  if (!codeOfGames.has(game)) {
    const folder = packageFile('dist');
    const own = Object.hasOwn(GAME_BOTS, game) ? [`arenas/${game}/bots/*.js`] : [];
    const files = globSync(['agents/scripted/{basic,in-process}.js', ...own], { cwd: folder, absolute: true }).sort();
    codeOfGames.set(game, fingerprint('', files, () => false).hash);
  }
  const code = codeOfGames.get(game)!;
  return FIRST_CODE.includes(code) ? `built-in:${name}` : `built-in:${name}@${code}`;
}

/** An arena's scripted bots, by name. */
export async function scriptedBots(arenaId: string): Promise<Bots> {
  return { ...basic, ...(await GAME_BOTS[gameOf(arenaId)]?.()) };
}
