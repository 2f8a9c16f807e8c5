import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages,tooling}/**/*.test.ts"],
    setupFiles: ["tooling/test/setup.ts"],
    // Loading the kit and the SDK again for each file would take longer than most files' tests.
    isolate: false,
    // The built kit is plain JavaScript, which Node loads and runs faster than vitest does.
    server: { deps: { external: [/\/server-kit\/dist\//] } },
    restoreMocks: true,
    unstubEnvs: true,
    // Many tests wait for a child process or the disk, so one more worker than cores keeps the cores busy.
    maxWorkers: availableParallelism() + 1,
    // Workers that start with a large heap spend much less time collecting garbage.
    execArgv: ["--min-semi-space-size=64", "--max-semi-space-size=64", "--initial-old-space-size=1024"],
    // These are only there to end a hang: no test asserts on time.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 20 } },
  },
});
