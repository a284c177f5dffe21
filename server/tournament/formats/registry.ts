import { gauntlet } from './gauntlet.js';
import { knockout } from './knockout.js';
import { roundRobin } from './round-robin.js';
import { swiss } from './swiss.js';

export const FORMATS = { 'round-robin': roundRobin, gauntlet, swiss, knockout };

export type FormatName = keyof typeof FORMATS;
