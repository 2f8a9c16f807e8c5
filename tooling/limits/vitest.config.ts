import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tooling/limits/*.limit.ts"],
    setupFiles: [`${import.meta.dirname}/../test/setup.ts`],
    reporters: ["verbose"],
    disableConsoleIntercept: true,
    maxWorkers: 2,
    // The cap on time, for a row with its set-up. At these sizes, quadratic work takes many minutes.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 60_000, interval: 20 } },
  },
});
