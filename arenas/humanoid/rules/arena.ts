import type { Arena, Rules } from '../../../core/arena.js';
import { JOINT_TARGETS } from '../../../core/bodies/humanoid/proprioception.js';
import { CONTROL_SECONDS, stepsIn, type Rig } from '../../../core/bodies/humanoid/rig.js';
import { PRACTICE_ID, PRACTICE_OBSERVATION } from './layout.js';
import { Practice } from './practice.js';
import { practiceScene } from '../../../core/bodies/humanoid/studio.js';

/** Those of any game of one humanoid. */
export const soloRules = (seconds: number, observation: Rules['observation']): Rules => ({
  teams: [1],
  stepSeconds: CONTROL_SECONDS,
  maxSteps: stepsIn(seconds),
  observation,
  action: [JOINT_TARGETS],
});

/** The practice ground, with the options of one task. */
export const practiceArena = <Settings extends { seconds: number }>(
  options: Arena<Settings>['options'],
  rigFor: (options: Settings) => Rig,
): Arena<Settings, Practice<Settings>> => ({
  id: PRACTICE_ID,
  about: 'One humanoid, and a motion for it to follow',
  options,
  rules: ({ seconds }) => soloRules(seconds, PRACTICE_OBSERVATION),
  scene: () => practiceScene(),
  create: ({ options }) => new Practice(options, stepsIn(options.seconds), rigFor(options)),
});
