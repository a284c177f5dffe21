import RAPIER from '@dimforge/rapier3d-simd-compat';
import { RapierBuild } from './rapier-build.js';

/** A faster build. WebAssembly fixes its arithmetic to the bit, and test/football/repeats.test.js holds it to one hash. */
export const simdRapier = await RapierBuild.start(RAPIER as never);
