import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";

/** Where the SDK declares its schemas: once for its API, and once more for each era's messages. */
const FILES = /@modelcontextprotocol.(core.dist.schemas|server.dist.src)-[\w-]+\.mjs$/;

/** `const …Schema =`, a call of zod or of another schema, and all up to the line at the same depth that ends it. */
const DECLARATION =
  /^(\t?)const (\w+Schema(?:\$\d)?) = (?=z\.|\w+Schema[$\d]*\.\w+\()(.*(?=;$)|[\s\S]*?^\1\S.*(?=;$))/gm;

/** Stands for a schema, and builds it when something first looks at it. */
const LAZY = `function lazySchema(build) {
  let schema;
  return new Proxy({}, {
    has: (_, key) => key in (schema ??= build()),
    get(_, key) {
      const value = (schema ??= build())[key];
      return typeof value === "function" ? value.bind(schema) : value;
    },
  });
}`;

/**
 * The SDK builds over a thousand zod schemas before it answers `initialize`, and a server uses few of them. This
 * drops those that nothing names, and builds the others on first use. What it does not recognise stays as it is.
 * A stand-in parses and extends as its schema does, but `z.toJSONSchema` refuses it: give no tool one of the SDK's schemas.
 */
export const lazySchemas: Plugin = {
  name: "lazy-schemas",
  setup(build) {
    build.onLoad({ filter: FILES }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      const lazy = source.replace(DECLARATION, "$1const $2 = /* @__PURE__ */ lazySchema(() => $3)");
      return { contents: `${lazy}\n${LAZY}` };
    });
  },
};
