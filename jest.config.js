// Tests import the compiled dist/, so worker threads and bot hosts run the same code as the test itself.
export default {
  roots: ['test'],
  testMatch: ['**/*.test.js'],
  testEnvironment: './test/support/environment.js',
  transform: {},
  testTimeout: 60_000,
  maxWorkers: 2,
};
