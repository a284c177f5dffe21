import TestSequencer from '@jest/test-sequencer';

const SLOW = /[/\\]test[/\\](conformance|everywhere|python|queue|rooms|spectator|tournament)[/\\]/;

/** With no timings from an earlier run, Jest starts with the largest files. Some small ones take the longest. */
export default class extends TestSequencer {
  sort(tests) {
    const sorted = super.sort(tests);
    if (tests.some(({ duration }) => duration !== undefined)) return sorted;
    return sorted.toSorted((one, other) => SLOW.test(other.path) - SLOW.test(one.path));
  }
}
