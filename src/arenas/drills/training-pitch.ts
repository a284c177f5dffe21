import type { Simulation } from '../arena.js';
import type { Figure } from '../bodies/humanoid/figure.js';
import type { Ball } from '../football/ball.js';
import { footballOptions } from '../football/options.js';
import type { Pitch } from '../football/pitch.js';
import { FootballSimulation } from '../football/simulation.js';
import type { Vec3 } from '../math/vec3.js';

/** One footballer and a ball, with no referee. It attacks +z. */
export interface TrainingPitch extends Pick<Simulation, 'score' | 'stats' | 'snapshot' | 'restore' | 'dispose'> {
  readonly players: readonly Figure[];
  readonly ball: Pick<Ball, 'position' | 'velocity' | 'rotation'>;
  placeBall(position: Vec3, velocity?: Vec3): void;
  step(actions: Float32Array): void;
}

/** In football's own physics. */
export function footballPitch({ halfWidth, halfLength }: Pitch): TrainingPitch {
  const options = { ...footballOptions.parse({}), width: 2 * halfWidth, length: 2 * halfLength, standUpAfter: 0 };
  return new FootballSimulation({ options, seed: 0 }, [1, 0]);
}
