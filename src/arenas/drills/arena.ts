import type { Arena } from '../arena.js';
import { JOINT_TARGETS } from '../bodies/humanoid/proprioception.js';
import { CONTROL_SECONDS, stepsIn } from '../bodies/humanoid/rig.js';
import { footballOptions } from '../football/options.js';
import { pitchOf, type Pitch } from '../football/pitch.js';
import { footballScene } from '../football/scene.js';
import type { Scene, SceneBody } from '../scene.js';
import { Drill } from './drill.js';
import { DRILL_OBSERVATION } from './layout.js';
import { DRILL_ID, type DrillName } from './names.js';
import type { TrainingPitch } from './training-pitch.js';

const MATCH_PITCH = pitchOf(footballOptions.parse({}));
/** No target comes near its lines. */
const OPEN_GROUND = pitchOf({ width: 400, length: 400 });
const TARGET: SceneBody = {
  name: 'target',
  shapes: [{ type: 'cylinder', radius: 0.25, length: 0.02, colour: '#f5d547', finish: 'glow' }],
};

export const pitchFor = (name: DrillName): Pitch => (name === 'shoot' ? MATCH_PITCH : OPEN_GROUND);

function sceneOf(pitch: Pitch): Scene {
  const scene = footballScene(pitch, [1, 0]);
  return { ...scene, bodies: [...scene.bodies, TARGET] };
}

/** The training pitch, set out for one drill. */
export const drillArena = <Settings extends { seconds: number }>(
  name: DrillName,
  options: Arena<Settings>['options'],
  layOutPitch: (pitch: Pitch, options: Settings) => TrainingPitch,
): Arena<Settings, Drill<Settings>> => ({
  id: DRILL_ID,
  about: 'One footballer, a ball and a target',
  options,
  rules: ({ seconds }) => ({
    teams: [1],
    stepSeconds: CONTROL_SECONDS,
    maxSteps: stepsIn(seconds),
    observation: DRILL_OBSERVATION,
    action: [JOINT_TARGETS],
  }),
  scene: () => sceneOf(pitchFor(name)),
  create: ({ options }) => new Drill(name, options, layOutPitch(pitchFor(name), options), stepsIn(options.seconds)),
});
