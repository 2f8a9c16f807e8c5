// Bundles the server in the current folder into dist/. What it imports dynamically becomes a chunk
// of its own, which is not parsed until it is needed.
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { thirdPartyNotices } from "./notices.ts";
import { pureSchemas } from "./pure-schemas.ts";

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["src/cli.ts"],
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  minify: true,
  // `node --enable-source-maps` makes a logged stack readable.
  sourcemap: true,
  sourcesContent: false,
  legalComments: "none",
  alias: { "@modelcontextprotocol/server/_shims": fileURLToPath(new URL("no-ajv.ts", import.meta.url)) },
  plugins: [pureSchemas],
  metafile: true,
  logLevel: "warning",
});
chmodSync("dist/cli.js", 0o755);
const shipped = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", thirdPartyNotices(shipped));
