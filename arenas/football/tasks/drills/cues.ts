import type { Vec3 } from '../../../../core/math/index.js';
import type { Pitch } from '../../rules/pitch.js';

/** In the frame of a team that attacks +z. */
export interface Surroundings {
  readonly pitch: Pitch;
  readonly place: Vec3;
  readonly ball: Readonly<Record<'position' | 'velocity', Vec3>>;
}

/** What a player is shown in a drill, in training and in a match alike. */
export interface Cues {
  /** Also the name of its encoder. */
  readonly name: string;
  /** Whether it is played on a match's pitch. Otherwise no line is near. */
  readonly hasGoals?: boolean;
  /** Whether the encoder is shown the ball. */
  readonly heedsBall: boolean;
  /** Where the player is led: to the target, or round behind the ball, to strike it or to nudge it to the target. */
  readonly heads: 'target' | 'strike' | 'nudge';
  /** In seconds: the player is shown a moving target's mean velocity over this time to come. Without it, none. */
  readonly foresight?: number;
  /** Sets the target in each step, for a drill that finds its own. */
  target?(surroundings: Surroundings, into: Vec3): void;
}
