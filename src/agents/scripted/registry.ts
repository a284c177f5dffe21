import { gameOf } from '../../arenas/registry.js';
import type { AgentFactory } from '../agent.js';
import * as basic from './basic.js';

type Bots = Record<string, AgentFactory>;

const GAME_BOTS: Record<string, (() => Promise<Bots>) | undefined> = {
  hockey: () => import('./hockey/bots.js'),
  football: () => import('./football/bots.js'),
  racing: () => import('./racing/bots.js'),
  battle: () => import('./battle/bots.js'),
  terrain: () => import('./terrain/bots.js'),
};

/** An arena's scripted bots, by name. */
export async function scriptedBots(arenaId: string): Promise<Bots> {
  return { ...basic, ...(await GAME_BOTS[gameOf(arenaId)]?.()) };
}
