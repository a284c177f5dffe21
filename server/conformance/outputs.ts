// What a simulation writes: that it fits what was declared, and that it is finite.
import type { Simulation } from '../../core/arena.js';
import { POSE_SIZE } from '../../core/scene.js';
import { insist, type ArenaUnderTest } from './trial.js';

/** Marks the numbers that have not been written. No game gives it by chance. */
const BLANK = Math.fround(-1.2345678e-21);
const MARGIN = 64;

/** Gives what `write` put in a run of `size` numbers, which has blanks on either side that it must leave alone. */
function written(what: string, size: number, offset: number, write: (into: Float32Array) => void): Float32Array {
  const buffer = new Float32Array(offset + size + MARGIN).fill(BLANK);
  write(buffer);
  const strayed = buffer.some((value, at) => value !== BLANK && (at < offset || at >= offset + size));
  insist(!strayed, `${what} writes outside its ${size} numbers`);
  return buffer.subarray(offset, offset + size);
}

export class Outputs {
  private readonly posesSize: number;

  constructor(private readonly trial: ArenaUnderTest) {
    this.posesSize = trial.arena.scene(trial.setup).bodies.length * POSE_SIZE;
  }

  observations(simulation: Simulation): Float32Array[] {
    const { players, observation } = this.trial;
    return Array.from({ length: players }, (_, player) =>
      written('observe()', observation.size, MARGIN, (into) => simulation.observe(player, into, MARGIN)),
    );
  }

  poses(simulation: Simulation): Float32Array {
    return written('poses()', this.posesSize, 0, (into) => simulation.poses(into));
  }

  stats(simulation: Simulation): Record<string, number>[] {
    return this.trial.rules.teams.map((_, team) => simulation.stats(team));
  }

  /** Names the first number of any observation or pose that is `wrong`. */
  find(simulation: Simulation, wrong: (value: number) => boolean): string | undefined {
    for (const [player, observation] of this.observations(simulation).entries()) {
      const at = observation.findIndex(wrong);
      const field = this.trial.observation.fields.find(({ offset, size }) => at >= offset && at < offset + size);
      if (field) return `player ${player}'s observation "${field.name}"`;
    }
    const at = this.poses(simulation).findIndex(wrong);
    return at < 0 ? undefined : `the pose of body ${Math.floor(at / POSE_SIZE)}`;
  }
}

function atEachStep(trial: ArenaUnderTest, inspect: (simulation: Simulation, when: string) => void): Promise<void> {
  return trial.with(async (simulation) => {
    inspect(simulation, 'at the start');
    for await (const step of trial.play(simulation)) inspect(simulation, `after step ${step}`);
  });
}

export function checkLayouts(trial: ArenaUnderTest): Promise<void> {
  const outputs = new Outputs(trial);
  const teams = trial.rules.teams.length;
  const isOneOf = (count: number, index = 0): boolean => Number.isInteger(index) && index >= 0 && index < count;
  return atEachStep(trial, (simulation, when) => {
    const unwritten = outputs.find(simulation, (value) => value === BLANK);
    insist(!unwritten, `${unwritten} is not written in full ${when}`);
    insist(simulation.score?.length === teams, `score must hold one number for each of the ${teams} teams`);
    insist(typeof simulation.finished === 'boolean', 'finished must be true or false');
    insist(typeof simulation.hash() === 'string', 'hash() must give a string');
    insist(Array.isArray(simulation.events), 'events must be an array');
    for (const { type, team, player, receiver } of simulation.events) {
      const valid =
        typeof type === 'string' &&
        isOneOf(teams, team) &&
        [player, receiver].every((named) => isOneOf(trial.players, named));
      insist(valid, `an event ${when} has no type, or names a team or player that is not in the game`);
    }
  });
}

export function checkFiniteValues(trial: ArenaUnderTest): Promise<void> {
  const outputs = new Outputs(trial);
  return atEachStep(trial, (simulation, when) => {
    const broken = outputs.find(simulation, (value) => !Number.isFinite(value));
    insist(!broken, `${broken} is not finite ${when}`);
    insist(simulation.score.every(Number.isFinite), `the score is not finite ${when}`);
    for (const [name, value] of outputs.stats(simulation).flatMap(Object.entries)) {
      insist(Number.isFinite(value), `the stat "${name}" is not a finite number ${when}`);
    }
  });
}
