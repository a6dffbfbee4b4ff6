import { defineConfig } from 'vitest/config';

// The timeouts only end a test that hangs. No test measures time: that is the benchmark's job.
const tags = [
  { name: 'long', description: 'Long by nature: only `npm run test:full` runs it.', timeout: 900_000 },
];

const onDist = {
  tags,
  globalSetup: 'tests/support/find-chromium.js',
  setupFiles: 'tests/support/each-test.js',
  // A worker keeps its Chromium from one file to the next.
  isolate: false,
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 30_000, interval: 50 } },
};

export default defineConfig({
  test: {
    // A browser test spends about half its time waiting.
    maxWorkers: 4,
    projects: [
      {
        test: {
          name: 'unit',
          tags,
          include: ['{shared,overlay,dock,server}/**/*.test.ts', 'tests/*.test.js'],
          testTimeout: 120_000,
        },
      },
      { test: { ...onDist, name: 'dist', include: ['tests/{browser,server}/*.test.js'] } },
      { test: { ...onDist, name: 'real', include: ['tests/real/*.test.js'], fileParallelism: false } },
    ],
  },
});
