import { defineConfig } from 'vitest/config';

// The timeouts only end a test that hangs. No test measures time: that is the benchmark's job.
const patient = {
  setupFiles: 'tests/support/each-test.js',
  // A worker keeps its Chromium from one file to the next.
  isolate: false,
  testTimeout: 60_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 15_000, interval: 25 } },
};

export default defineConfig({
  test: {
    // A browser test spends about half its time waiting.
    maxWorkers: 4,
    projects: [
      {
        test: {
          name: 'unit',
          include: ['{shared,overlay,dock,server}/**/*.test.ts', 'tests/*.test.js'],
          testTimeout: 60_000,
        },
      },
      {
        test: {
          ...patient,
          name: 'dist',
          include: ['tests/{browser,server}/*.test.js'],
          globalSetup: 'tests/support/find-chromium.js',
        },
      },
      {
        test: {
          ...patient,
          name: 'real',
          include: ['tests/real/*.test.js'],
          globalSetup: 'tests/support/find-chromium.js',
          testTimeout: 180_000,
          fileParallelism: false,
        },
      },
    ],
  },
});
