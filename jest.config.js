import { tmpdir } from 'node:os';
import { join } from 'node:path';

// The tests start Node hundreds of times. From version 22 it can reuse compiled code, and no test needs certificates read.
process.env.NODE_COMPILE_CACHE ??= join(tmpdir(), 'touchline-compile-cache');
delete process.env.NODE_EXTRA_CA_CERTS;
// Servers file their tokens here, and those that a test kills leave them behind.
process.env.XDG_STATE_HOME = join(tmpdir(), `touchline-test-state-${process.getuid?.()}`);

// Tests import the compiled dist/, so worker threads and bot hosts run the same code as the test itself.
export default {
  roots: ['test'],
  testMatch: ['**/*.test.js'],
  testEnvironment: './test/support/environment.js',
  testSequencer: './test/support/sequencer.js',
  transform: {},
  // It only ends a test that hangs, so it is far above what any test needs on a busy machine.
  testTimeout: 300_000,
  // One more than two cores, since many tests wait for a clock.
  maxWorkers: 3,
};
