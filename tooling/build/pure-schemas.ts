import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";

/** A top-level declaration: one line, or all up to the first line that is not indented and ends it. */
const DECLARATION = /^const (\w+Schema) = (.*(?=;$)|[\s\S]*?^\S.*(?=;$))/gm;

/**
 * The SDK builds some 170 zod schemas as it loads, and a server uses only some of them. Marking each
 * as free of side effects lets the bundler drop the rest, which is a tenth of the time to start.
 */
export const pureSchemas: Plugin = {
  name: "pure-schemas",
  setup(build) {
    build.onLoad({ filter: /@modelcontextprotocol.core.dist.schemas-[\w-]+\.mjs$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replace(
        DECLARATION,
        "const $1 = /* @__PURE__ */ (() => $2)()",
      ),
    }));
  },
};
