// The builds that carry out a level's actions, unless a bot names its own.
import { DRILL_ID } from '../../arenas/football/skills/names.js';
import { PRACTICE_ID } from '../../arenas/humanoid/rules/layout.js';
import { shippedBuilds } from '../onnx/shipped.js';

export const shippedDecoder = (): string => shippedBuilds(PRACTICE_ID).motor;

export const shippedDrills = (): string => shippedBuilds(DRILL_ID).drills;
