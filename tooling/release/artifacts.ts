import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packExtension } from "@anthropic-ai/mcpb";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { bundleManifest } from "./listings.ts";
import { manifestIn, ROOT, run, scratchFolder } from "./shell.ts";

/** A bundle is one file for every system, so it holds these dependencies' binaries for each. */
const BINARIES = {
  "@vscode/ripgrep": ["darwin-arm64", "darwin-x64", "linux-arm64", "linux-x64", "win32-arm64", "win32-x64"],
};

/** Packs each public package into `out`, and checks it. Returns the tarballs by their package's folder name. */
export async function packTarballs(out: string): Promise<Record<string, string>> {
  mkdirSync(out, { recursive: true });
  const tarballs: Record<string, string> = {};
  for (const group of ["packages", "apps"]) {
    for (const name of readdirSync(join(ROOT, group)).filter((each) =>
      existsSync(join(ROOT, group, each, "package.json")),
    )) {
      const folder = join(ROOT, group, name);
      const tarball = join(out, `plugboard-${name}-${manifestIn(folder).version}.tgz`);
      run(folder, ["pnpm", "pack", "--out", tarball]);

      const { messages, pkg } = await publint({
        pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer },
        level: "warning",
      });
      assert.deepEqual(
        messages.map((message) => formatMessage(message, pkg)),
        [],
        `publint on ${name}`,
      );
      const files = run(out, ["tar", "-tzf", tarball]).split("\n");
      for (const file of ["README.md", "LICENSE", "dist/THIRD-PARTY-NOTICES.txt"]) {
        assert.ok(files.includes(`package/${file}`), `${name} lacks ${file}`);
      }
      tarballs[name] = tarball;
    }
  }
  return tarballs;
}

/** Makes a server's .mcpb beside its tarball, and returns its path. Packing validates the manifest. */
export async function packBundle(server: string, tarball: string): Promise<string> {
  const folder = scratchFolder("mcpb");
  run(folder, ["tar", "-xzf", tarball, "--strip-components=1"]);
  rmSync(join(folder, "lib"), { recursive: true });
  const { name, version, type, imports, dependencies } = manifestIn(folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ name, version, type, imports, dependencies }));
  const install = ["npm", "install", "--ignore-scripts", "--no-package-lock", "--no-audit"];
  run(folder, install);
  const binaries = Object.entries(BINARIES).flatMap(([dependency, systems]) => {
    const installed = join(folder, "node_modules", dependency);
    if (!existsSync(installed)) return [];
    return systems.map((system) => `${dependency}-${system}@${manifestIn(installed).version}`);
  });
  if (binaries.length > 0) run(folder, [...install, "--force", ...binaries]);
  writeFileSync(join(folder, "manifest.json"), JSON.stringify(await bundleManifest(server), null, 2));
  const outputPath = tarball.replace(/tgz$/, "mcpb");
  assert.ok(
    await packExtension({ extensionPath: folder, outputPath, silent: true }),
    `The bundle of ${server} is not valid.`,
  );
  return outputPath;
}
