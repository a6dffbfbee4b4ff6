import { defineConfig } from 'vitest/config';

const everywhere = {
  tags: [
    { name: 'long', description: 'Long by nature: `npm test` leaves it out.', timeout: 900_000 },
    { name: 'ci', description: 'Of the tests on real programs, the short pass that CI runs.' },
  ],
  // A worker keeps its modules and its Chromium from one file to the next.
  isolate: false,
  // The timeouts only end a test that hangs. No test measures time: that is the benchmark's job.
  testTimeout: 180_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 30_000, interval: 50 } },
};

const onDist = {
  ...everywhere,
  globalSetup: 'tests/support/find-chromium.js',
  setupFiles: 'tests/support/each-test.js',
};

export default defineConfig({
  test: {
    // A browser test spends about half its time waiting.
    maxWorkers: 4,
    projects: [
      {
        test: {
          ...everywhere,
          name: 'unit',
          include: ['{shared,overlay,dock,server}/**/*.test.ts', 'tests/*.test.js'],
        },
      },
      { test: { ...onDist, name: 'dist', include: ['tests/{browser,server}/*.test.js'] } },
      { test: { ...onDist, name: 'real', include: ['tests/real/*.test.js'], fileParallelism: false } },
    ],
  },
});
