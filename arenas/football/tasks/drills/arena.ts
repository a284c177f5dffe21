import type { Arena } from '../../../../core/arena.js';
import { JOINT_TARGETS } from '../../../../core/bodies/humanoid/proprioception.js';
import { CONTROL_SECONDS, stepsIn, type Rig } from '../../../../core/bodies/humanoid/rig.js';
import { footballOptions } from '../../rules/options.js';
import { pitchOf, type Pitch } from '../../rules/pitch.js';
import { footballScene } from '../../rules/scene.js';
import { FootballSimulation } from '../../rules/simulation.js';
import type { Scene, SceneBody } from '../../../../core/scene.js';
import { Drill } from './drill.js';
import { DRILL_OBSERVATION } from '../../skills/layout.js';
import { DRILL_ID, type DrillName } from '../../skills/names.js';

const FOOTBALL = footballOptions.parse({});
const MATCH_PITCH = pitchOf(FOOTBALL);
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

/** One footballer and a ball, with no referee. It attacks +z. */
function trainingPitch({ halfWidth, halfLength }: Pitch, rig: Rig): FootballSimulation {
  const options = {
    ...FOOTBALL,
    players: [1, 0] as const,
    width: 2 * halfWidth,
    length: 2 * halfLength,
    standUpAfter: 0,
  };
  return new FootballSimulation({ options, seed: 0 }, { rig });
}

/** The training pitch, set out for one drill. */
export const drillArena = <Settings extends { seconds: number }>(
  name: DrillName,
  options: Arena<Settings>['options'],
  rigFor: (options: Settings) => Rig,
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
  create: ({ options }) =>
    new Drill(name, options, trainingPitch(pitchFor(name), rigFor(options)), stepsIn(options.seconds)),
});
