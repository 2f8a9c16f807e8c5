import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import type { Benchmark, Figure } from "./benchmark.ts";
import { hosted, repeat } from "./hosted-server.ts";
import { ERAS, type Era, type HttpClient } from "./http-client.ts";
import { count } from "./measure.ts";
import { built } from "./programs.ts";
import { megabytes } from "./usage.ts";

const DEMO = fileURLToPath(new URL("../../packages/server-kit/test/demo-cli.ts", import.meta.url));
const [CALLERS, STREAMS] = [50, 5000];

type Host = Awaited<ReturnType<typeof hosted>>;

/** Subscribes to all `uris`, calls `change`, and returns the peak memory once each has been reported. */
async function peakOnceHeard(host: Host, era: Era, uris: string[], change: () => unknown) {
  const clients = await Promise.all(
    Array.from({ length: CALLERS }, (_, index) => host.client(era, `user-${index}`)),
  );
  const each = uris.length / STREAMS;
  const updates: Promise<void>[] = [];
  await repeat(STREAMS, async (index) => {
    const client = clients[index % CALLERS] as HttpClient;
    updates.push((await client.subscribe(uris.slice(index * each, (index + 1) * each))).updated);
  });
  await change();
  const heard = await Promise.race([Promise.all(updates), sleep(120_000, undefined, { ref: false })]);
  assert.ok(heard, "A subscription was not told of its change.");
  return { unit: "MB", ours: [megabytes(host.pid, "VmHWM")], target: 400 };
}

async function bundleDemo(outfile: string): Promise<string> {
  const banner = { js: "const require = process.getBuiltinModule;" };
  await build({
    entryPoints: [DEMO],
    outfile,
    banner,
    bundle: true,
    format: "esm",
    platform: "node",
    minify: true,
  });
  return outfile;
}

export const subscriptions: Benchmark = {
  method:
    "50 callers hold 5,000 streams, each for one URI or for ten, and every URI must report a change. The kit's demo server, whose watches cost next to nothing, shows what the kit takes. On the filesystem server each URI is a file of its own",
  async run({ node, folder, scale }) {
    const names = Array.from({ length: STREAMS * scale }, (_, index) => `${index}.txt`);
    const name = `Peak memory, ${count(names.length)} subscriptions`;
    const figures: Figure[] = [];
    const demo = await bundleDemo(join(folder, "demo.mjs"));
    for (const era of ERAS) {
      await using host = await hosted(node, demo);
      const uris = names.map((each) => `note://a/${each}`);
      const peak = await peakOnceHeard(host, era, uris, () => host.server.child?.kill("SIGUSR2"));
      figures.push({ name: `${name}, ${era}`, ...peak });
    }

    const paths = names.map((each) => join(folder, each));
    for (const path of paths) writeFileSync(path, "");
    await using host = await hosted(node, built("filesystem"), folder);
    const uris = paths.map((path) => pathToFileURL(path).href);
    const peak = await peakOnceHeard(host, "2025", uris, async () => {
      for (const path of paths) await writeFile(path, "changed");
    });
    return [...figures, { name: `${name}, 2025, to files`, ...peak }];
  },
};
