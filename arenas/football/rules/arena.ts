import type { Arena } from '../../../core/arena.js';
import { JOINT_TARGETS, JOINT_TORQUES } from '../../../core/bodies/humanoid/proprioception.js';
import { CONTROL_SECONDS, stepsIn } from '../../../core/bodies/humanoid/rig.js';
import { withScenarios } from '../../../core/scenario/scenario.js';
import { STEERED } from './controls.js';
import { observationFields } from './observation.js';
import { footballOptions, teamsOf, type FootballOptions } from './options.js';
import { pitchOf } from './pitch.js';
import { footballScene } from './scene.js';
import { ADDED_STATS } from './scorer.js';
import { FootballSimulation } from './simulation.js';
import { staging } from './staging.js';

const arena: Arena<FootballOptions, FootballSimulation> = {
  id: 'football-v3',
  options: footballOptions,
  addedStats: Object.keys(ADDED_STATS),
  rules: ({ players, seconds, control }) => ({
    teams: teamsOf({ players }),
    stepSeconds: CONTROL_SECONDS,
    maxSteps: stepsIn(seconds),
    observation: observationFields(teamsOf({ players })),
    action: [control === 'torque' ? JOINT_TORQUES : JOINT_TARGETS],
  }),
  scene: ({ options }) => ({
    ...footballScene(pitchOf(options), teamsOf(options)),
    ...(options.control === 'position' && STEERED),
  }),
  create: (setup) => new FootballSimulation(setup),
};

export const football = withScenarios(arena, staging);
