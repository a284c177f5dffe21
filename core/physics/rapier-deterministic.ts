import RAPIER from '@dimforge/rapier3d-deterministic-compat';
import { RapierBuild } from './rapier-build.js';

/** The build whose makers promise the same result on every machine. */
export const deterministicRapier = await RapierBuild.start(RAPIER);
