import { KART_MODELS, KART_OUTLINE } from '../../../core/bodies/kart-model.js';
import { cos, sin } from '../../../core/math/index.js';
import type { Staging } from '../../../core/scenario/staging.js';
import type { Ice } from './items.js';
import type { HockeyOptions } from './options.js';
import { distanceToBoards, PUCK, PUCK_TOP_SPEED } from './rink.js';

interface StagedIce extends Ice {
  readonly score: readonly number[];
  readonly possessor?: number;
  placePuck(x: number, z: number, vx: number, vz: number): void;
}

/** In m/s. A puck that an opponent has only deflected, and that slides on towards their end this fast, is not lost. */
const SLIDING_ON = 2;

export const staging: Staging<HockeyOptions, StagedIce> = {
  ground: 'the rink',
  clearance: distanceToBoards,
  player: { radius: KART_OUTLINE.halfWidth, reach: KART_OUTLINE.halfLength, topSpeed: KART_MODELS.heavy.topSpeed },
  ball: { name: 'puck', radius: PUCK.radius, topSpeed: PUCK_TOP_SPEED },
  hasEnds: true,
  place(game, players, puck) {
    players.forEach(({ x, z, heading, speed }, player) => game.karts[player].place(x, z, heading, speed));
    const { x, z, heading, speed } = puck!;
    game.placePuck(x, z, speed * sin(heading), speed * cos(heading));
  },
  endings: {
    /** The `players` have scored. */
    goal: ({ score }) => score[0] > 0,
    /** Their opponents have scored. */
    conceded: ({ score }) => score[1] > 0,
    /** One of the `players` touched the puck last. */
    touch: ({ possessor }) => possessor === 0,
    /** An opponent touched it last, and it goes on towards the opponents' end at less than 2 m/s. */
    turnover: ({ score, possessor, puck }) => score[0] === 0 && possessor === 1 && puck.vz < SLIDING_ON,
  },
};
