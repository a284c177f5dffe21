import RAPIER from '@dimforge/rapier3d-simd-compat';
import { RapierBuild } from './rapier-build.js';

/**
 * A faster build. WebAssembly fixes its arithmetic to the bit, and test/football/repeats.test.js holds it to one hash.
 * It wakes bodies in the order of a hash set, which depends on the set's capacity, and a snapshot does not keep that.
 */
export const simdRapier = await RapierBuild.start(RAPIER as never, { wakesInOrder: false });
