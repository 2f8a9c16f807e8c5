// Ships the library for extended attributes inside dist/, with its binaries for the common systems. As a dependency
// it makes npm look up eleven packages, one for each system, which took a quarter of the first `npx` start.
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, resolve } from "node:path";
import type { Plugin } from "esbuild";

const LIBRARY = "@napi-rs/xattr";
const FOLDER = "dist/xattr";

/**
 * Replaces an import of the library, unless it is in `dependencies`. The binaries are those of the library's
 * packages in `devDependencies`. The library's own loader picks one, and looks for it beside itself first.
 */
export const embedXattr: Plugin = {
  name: "embed-xattr",
  setup(builder) {
    builder.onLoad({ filter: /[\\/]@napi-rs[\\/]xattr[\\/]index\.js$/ }, ({ path }) => {
      const require = createRequire(resolve("package.json"));
      const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8")) as {
        devDependencies: object;
      };
      mkdirSync(FOLDER, { recursive: true });
      copyFileSync(path, join(FOLDER, "index.cjs"));
      for (const name of Object.keys(devDependencies).filter((each) => each.startsWith(`${LIBRARY}-`))) {
        const binary = require.resolve(name);
        copyFileSync(binary, join(FOLDER, basename(binary)));
      }
      const names = [...readFileSync(path, "utf8").matchAll(/^module\.exports\.(\w+) =/gm)].map(
        ([, name]) => name,
      );
      // The import is dynamic, so this code lands in dist/chunks/ or lib/chunks/. A program that bundles lib/ again,
      // as the hub does, leaves our copy behind and has the library in its own dependencies.
      const contents = `
        import { existsSync } from "node:fs";
        import { createRequire } from "node:module";
        const copy = "../../${FOLDER}/index.cjs";
        const load = createRequire(import.meta.url);
        export const { ${names.join()} } = load(existsSync(new URL(copy, import.meta.url)) ? copy : "${LIBRARY}");`;
      return { contents };
    });
  },
};
