import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { rgPath } from "@vscode/ripgrep";
import type { Benchmark } from "./benchmark.ts";
import { openFiles, TWO_KB } from "./filesystem.ts";
import { count, interleave, timed } from "./measure.ts";

const RARE = 100;

/** 20 files to a folder, three levels down. Returns the rare ones. */
function plantTree(folder: string, files: number): string[] {
  const rare: string[] = [];
  for (let index = 0; index < files; index++) {
    const leaf = Math.floor(index / 20);
    const parent = join(
      folder,
      `package-${Math.floor(leaf / 100)}`,
      `module-${Math.floor(leaf / 10) % 10}`,
      `part-${leaf % 10}`,
    );
    if (index % 20 === 0) mkdirSync(parent, { recursive: true });
    const isRare = index % (files / RARE) === 7;
    const path = join(parent, isRare ? `file-${index}.spec.ts` : `file-${index}.js`);
    writeFileSync(path, isRare ? `${TWO_KB}callRareSymbol();\n` : TWO_KB);
    if (isRare) rare.push(path);
  }
  return rare.sort();
}

export const search: Benchmark = {
  method:
    "Files of 2 KB, 20 to a folder, of which 100 match. Names: `**/*.spec.ts`, 3 times, each in a new process. Content: 11 times (3 on the larger tree), against the same ripgrep binary, unsorted and on every core. Ours runs with `--call-timeout 600`, because a million files can take longer than the default of 60 seconds",
  async run(setting) {
    const { folder, scale } = setting;
    const files = 100_000 * scale;
    const rare = plantTree(folder, files);
    // Or the disk would still be writing the tree while the first side is timed.
    execFileSync("sync", ["--file-system", folder]);

    const names = await interleave(3, async (side) => {
      await using session = await openFiles(setting, side);
      return await timed(async () => {
        const found = await session.call("search_files", { path: folder, pattern: "**/*.spec.ts" });
        assert.deepEqual(found.split("\n").sort(), rare);
      });
    });

    // The larger tree may have to be read from the disk, which takes either side about a minute.
    await using session = await openFiles(setting, "ours", "--call-timeout", "600");
    const pattern = "RareSymbol";
    const expected = rare.map((path) => `${path}\n35:callRareSymbol();`);
    const content = await interleave(scale > 1 ? 3 : 11, (side) =>
      timed(async () => {
        const output =
          side === "ours"
            ? await session.call("search_content", { path: folder, pattern })
            : execFileSync(rgPath, ["--heading", "--line-number", pattern, folder], { encoding: "utf8" });
        assert.deepEqual(output.trim().split("\n\n").sort(), expected);
      }),
    );
    return [
      { name: `Name search, ${count(files)} files`, unit: "ms", ...names, target: 0.1, aim: 0.04 },
      { name: `Content search, ${count(files)} files, against ripgrep`, unit: "ms", ...content, target: 1.3 },
    ];
  },
};
