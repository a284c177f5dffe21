import type { Arena } from '../../../core/arena.js';
import { JOINT_TARGETS, JOINT_TORQUES } from '../../../core/bodies/humanoid/proprioception.js';
import { CONTROL_SECONDS, stepsIn } from '../../../core/bodies/humanoid/rig.js';
import { STEERED } from './controls.js';
import { observationFields } from './observation.js';
import { footballOptions, type FootballOptions } from './options.js';
import { pitchOf } from './pitch.js';
import { footballScene } from './scene.js';
import { FootballSimulation } from './simulation.js';

export const football: Arena<FootballOptions, FootballSimulation> = {
  id: 'football-v2',
  about: 'Football between humanoids with 56 motors each',
  options: footballOptions,
  rules: ({ players, seconds, control }) => ({
    teams: [players, players],
    stepSeconds: CONTROL_SECONDS,
    maxSteps: stepsIn(seconds),
    observation: observationFields(players - 1, players),
    action: [control === 'torque' ? JOINT_TORQUES : JOINT_TARGETS],
  }),
  scene: ({ options }) => ({
    ...footballScene(pitchOf(options), [options.players, options.players]),
    ...(options.control === 'position' && STEERED),
  }),
  create: (setup) => new FootballSimulation(setup),
};

/** Its kick-off stands fallen players up, so the more goals there are, the fewer get-ups. */
export const footballV1: typeof football = {
  ...football,
  id: 'football-v1',
  about: 'The same, but a kick-off stands fallen players up',
  create: (setup) => new FootballSimulation(setup, { kickOffHelpsUp: true }),
};
