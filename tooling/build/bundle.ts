// Bundles the server in the current folder into dist/. Each dynamic import becomes a separate chunk,
// which Node parses only when it is needed. Packages in `dependencies` stay outside the bundle.
// Arguments name more entry points, such as a worker. Each is built separately, so that it does not load the SDK.
// An argument NAME.view.ts is the script of a view. It is built for the browser, into one page, dist/NAME.html.
// An imported font is copied to dist/assets/, and the import gives its path from the importing file.
// --library also builds the definition into lib/, for a program that brings its own copy of the kit.
// --readable-library leaves lib/ unminified, so that a stack trace from it shows the author's own code.
// --launcher names a folder that is copied to dist/launcher/. Its index.js runs first, and imports ../program.js.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, parse, resolve } from "node:path";
import { parseArgs } from "node:util";
import { type BuildOptions, build, type Metafile, type Plugin, transform } from "esbuild";
import { embedXattr } from "./embed-xattr.ts";
import { thirdPartyNotices } from "./notices.ts";
import { smallValidator } from "./small-validator.ts";

const { dependencies = {} } = JSON.parse(readFileSync("package.json", "utf8")) as { dependencies?: object };
const { values, positionals } = parseArgs({
  options: {
    library: { type: "boolean" },
    "readable-library": { type: "boolean" },
    launcher: { type: "string" },
  },
  allowPositionals: true,
});
/** Some bundled libraries call `require` on Node's own modules. */
const REQUIRE = "const require = process.getBuiltinModule;";
/**
 * Turns on Node's compile cache (Node 22 and later) before the program loads. The cache is kept beside the program,
 * because in a temporary or home folder someone who cannot change the program could still change what runs.
 */
const LAUNCHER = `#!/usr/bin/env node
process.getBuiltinModule('node:module').enableCompileCache?.(import.meta.dirname + '/../node_modules/.cache/compiled');
await import('${values.launcher ? "./launcher/index.js" : "./program.js"}');
`;
/**
 * oidc-provider tells its models apart by their class names, which minifying would change. Names are kept only there,
 * because keeping them adds a call for every function in the bundle.
 */
const keepModelNames: Plugin = {
  name: "keep-model-names",
  setup: (builder) =>
    builder.onLoad({ filter: /node_modules[\\/]oidc-provider[\\/].*\.js$/ }, async ({ path }) => ({
      contents: (await transform(readFileSync(path, "utf8"), { keepNames: true })).code,
    })),
};
const settings = {
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  assetNames: "assets/[name]-[hash]",
  loader: { ".ttf": "file", ".woff2": "file" },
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
  banner: { js: REQUIRE },
  external: Object.keys(dependencies),
  plugins: [embedXattr, keepModelNames, smallValidator],
  metafile: true,
  logLevel: "warning",
} satisfies BuildOptions;

// esbuild prints its own errors, with the lines of source that caused them. A stack trace would only bury those.
process.on("uncaughtException", (error) => {
  if (!error.message.startsWith("Build failed")) console.error(error);
  process.exit(1);
});

rmSync("dist", { recursive: true, force: true });
const views = positionals.filter((path) => path.endsWith(".view.ts"));
const entries = [
  { in: "src/cli.ts", out: "program" },
  ...positionals.filter((path) => !views.includes(path)).map((path) => ({ in: path, out: parse(path).name })),
];
const builds = await Promise.all(entries.map((entry) => buildEntry(entry)));
writeFileSync("dist/cli.js", LAUNCHER, { mode: 0o755 });
if (values.launcher) cpSync(values.launcher, "dist/launcher", { recursive: true });
const shipped = builds.flatMap(({ outputs }) =>
  Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs)),
);
for (const path of views) shipped.push(...(await buildView(path)));
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", thirdPartyNotices(shipped));

if (values.library) {
  rmSync("lib", { recursive: true, force: true });
  const external = [...settings.external, "@plugboard/server-kit", "zod"];
  await build({
    ...settings,
    entryPoints: ["src/server.ts"],
    outdir: "lib",
    external,
    sourcemap: false,
    minify: !values["readable-library"],
  });
  writeFileSync(
    "lib/server.d.ts",
    'export declare const server: import("@plugboard/server-kit").AnyServer;\n',
  );
}

/**
 * Builds one entry point. esbuild makes a chunk for every dynamic import, even in code that it drops, and that chunk's
 * dependencies can land in a chunk that we do load. So if there are such imports, this builds again without them.
 */
async function buildEntry(
  entry: { in: string; out: string },
  dropped = new Set<string>(),
): Promise<Metafile> {
  const skipDropped: Plugin = {
    name: "skip-dropped-imports",
    setup: (builder) =>
      builder.onResolve({ filter: /./ }, ({ importer, path, kind }) =>
        kind === "dynamic-import" && dropped.has(`${importer} ${path}`) ? { external: true } : undefined,
      ),
  };
  const plugins = [...settings.plugins, ...(dropped.size > 0 ? [skipDropped] : [])];
  const { metafile, outputFiles } = await build({ ...settings, entryPoints: [entry], plugins, write: false });
  const found = droppedImports(metafile, `dist/${entry.out}.js`);
  if (found.length > 0) return buildEntry(entry, new Set([...dropped, ...found]));
  // A chunk with only other people's code gets no source map. Those maps are large, and slow every install.
  const unmapped = Object.entries(metafile.outputs)
    .filter(([, { inputs }]) => Object.keys(inputs).every((input) => input.includes("node_modules")))
    .map(([path]) => resolve(`${path}.map`));
  for (const { path, contents } of outputFiles.filter((file) => !unmapped.includes(file.path))) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, contents);
  }
  return metafile;
}

/** The dynamic imports whose chunks `entry` can never load, each as "importer specifier". */
function droppedImports({ inputs, outputs }: Metafile, entry: string): string[] {
  const used = new Set([entry]);
  for (const path of used) for (const each of outputs[path]?.imports ?? []) used.add(each.path);
  const unused = new Set(
    Object.entries(outputs).map(([path, { entryPoint }]) => !used.has(path) && entryPoint),
  );
  return Object.entries(inputs).flatMap(([importer, { imports }]) =>
    imports
      .filter(({ kind, path }) => kind === "dynamic-import" && unused.has(path))
      .map(({ original }) => `${resolve(importer)} ${original}`),
  );
}

/** Writes a view's page, and returns the files that went into it. */
async function buildView(path: string): Promise<string[]> {
  const { outputFiles, metafile } = await build({
    entryPoints: [path],
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: true,
    legalComments: "none",
    define: { "process.env.NODE_ENV": '"production"' },
    write: false,
    metafile: true,
    logLevel: "warning",
  });
  // esbuild escapes any "</script" in the code.
  const page = `<!doctype html><html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<body><script type="module">${outputFiles[0]?.text}</script></body></html>
`;
  writeFileSync(`dist/${basename(path, ".view.ts")}.html`, page);
  return Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
}
