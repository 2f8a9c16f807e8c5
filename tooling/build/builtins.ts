import { basename } from "node:path";
import type { Plugin } from "esbuild";

/**
 * To import one of Node's own modules, Node first loads all that it can export: for `node:fs`, the streams too.
 * This takes only the parts that the bundle names. Each importer gets its own, or they would become shared chunks.
 */
export const lazyBuiltins: Plugin = {
  name: "lazy-builtins",
  setup(build) {
    build.onResolve({ filter: /^node:/ }, ({ path, kind, importer }) =>
      kind === "import-statement"
        ? { path, namespace: "builtin", suffix: `?${basename(importer)}` }
        : undefined,
    );
    build.onLoad({ filter: /^node:/, namespace: "builtin" }, ({ path }) => {
      const names = Object.keys(process.getBuiltinModule(path) ?? {}).filter((name) => name !== "default");
      const parts = names.map(
        (name) => `const _${name} = /* @__PURE__ */ (() => all.${name})(); export { _${name} as ${name} };`,
      );
      return {
        contents: `const all = /* @__PURE__ */ process.getBuiltinModule("${path}"); export default all; ${parts.join("\n")}`,
      };
    });
  },
};
