import { circuitOf } from '../rules/circuit/catalogue.js';
import { OBSERVED } from '../rules/observation.js';
import type { RacingOptions } from '../rules/options.js';
import type { AgentFactory } from '../../../agents/agent.js';
import { RaceDriver } from './driver.js';
import { Study } from './study.js';
import { Traffic } from './traffic.js';

/** Drivers that follow the circuit's racing line. Each reads other cars with a `Lookout`. */
export const lineFollowers =
  (Lookout: typeof Traffic): AgentFactory =>
  ({ options, players, observation, action }) => {
    const { track } = options as RacingOptions;
    let drivers: RaceDriver[] | undefined;
    return {
      act(seen, actions) {
        if (!drivers) {
          const study = Study.of(circuitOf(track === 'random' ? seen[OBSERVED.circuit] : track));
          drivers = Array.from({ length: players }, () => new RaceDriver(study, new Lookout()));
        }
        for (let player = 0; player < players; player++) {
          drivers[player].drive(seen, player * observation.size, actions, player * action.size);
        }
      },
    };
  };

/** Works out a racing line and its speeds from the circuit's map, and follows them. It passes, but never defends. */
export const pursuit = lineFollowers(Traffic);
