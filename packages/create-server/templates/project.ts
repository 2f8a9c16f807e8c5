import { type Files, NAME } from "../src/template.ts";
import { manualFiles } from "./manual.ts";
import { readme } from "./readme.ts";
import { filesIn, importsOf, manifestOf, read, withImports } from "./sources.ts";

const KIT = "packages/server-kit";
const XATTR = "@napi-rs/xattr";
const TOOLING = ["tooling/build/bundle.ts", "tooling/build/dev.ts", "tooling/test/setup.ts"];

/** Node 20 cannot run vitest 5, and needs tsx to run TypeScript. */
const FOR_NODE_20 = { vitest: "~4.1.12", tsx: "^4.21.0" };

const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;

/** What every project has: the kit, the bundler and the settings. */
export function sharedFiles(): Files {
  const { scripts: _scripts, devDependencies: _tools, ...kit } = manifestOf(KIT);
  const vendored = {
    ...filesIn(KIT, "dist"),
    "package.json": json(kit),
    ...manualFiles(),
    LICENSE: read("LICENSE"),
  };
  const { compilerOptions } = JSON.parse(read("tsconfig.base.json")) as { compilerOptions: object };
  return {
    ...Object.fromEntries(
      Object.entries(vendored).map(([path, text]) => [`vendor/server-kit/${path}`, text]),
    ),
    ...withImports(TOOLING),
    ".gitignore": "node_modules/\n/dist/\n/lib/\n.env\n",
    "tsconfig.json": json({
      compilerOptions: { ...compilerOptions, noEmit: true },
      include: ["src"],
      exclude: ["**/*.test.ts"],
    }),
    "vitest.config.ts": read("vitest.config.ts").replace(/include: .*/, 'include: ["src/**/*.test.ts"],'),
  };
}

/** Turns the workspace package in `folder` into a standalone project. `ownName` becomes the name placeholder. */
export function projectFiles(folder: string, ownName: string): Files {
  const own = { ...filesIn(folder, "src"), ...filesIn(folder, "test"), ...filesIn(folder, "manifests") };
  const fakes = withImports(
    Object.values(own)
      .flatMap(importsOf)
      .flatMap((path) => /(?<=\.\.\/)tooling\/.*/.exec(path) ?? []),
  );
  const moved = Object.entries(own).map(([path, text]) => [
    path,
    text.replaceAll("../../tooling/", "tooling/").replaceAll(ownName, NAME),
  ]);
  const files = { ...(Object.fromEntries(moved) as Files), ...fakes };
  return {
    ...files,
    "package.json": json(manifest(folder, { ...files, ...withImports(TOOLING) })),
    "README.md": readme(read(`${folder}/README.md`)),
    ...(folder.startsWith("packages/server-") && { LICENSE: read("LICENSE") }),
  };
}

function manifest(folder: string, files: Files): object {
  const { description, imports, scripts, ...listed } = manifestOf(folder);
  // We build with this library's binaries for every system, which npm refuses to install. A project depends on it.
  const { [XATTR]: xattr, ...rest } = listed.devDependencies ?? {};
  const dependencies = xattr ? { [XATTR]: xattr, ...listed.dependencies } : listed.dependencies;
  const devDependencies = Object.fromEntries(
    Object.entries(rest).filter(([name]) => !name.startsWith(XATTR)),
  );
  const imported = Object.values(files)
    .flatMap(importsOf)
    .map((path) => /^(@[^/]+\/)?[^/]+/.exec(path)?.[0]);
  const needed = [
    ...imported,
    "typescript",
    "@types/node",
    "@modelcontextprotocol/client",
    "@modelcontextprotocol/sdk",
  ];
  const known = [".", "tooling", KIT].flatMap((each) =>
    Object.entries(manifestOf(each).devDependencies ?? {}),
  );
  const tools = {
    ...Object.fromEntries(known.filter(([name]) => needed.includes(name) && !dependencies?.[name])),
    ...devDependencies,
    ...FOR_NODE_20,
    "@plugboard/server-kit": "file:vendor/server-kit",
  };
  return {
    name: NAME,
    version: "0.1.0",
    private: true,
    description,
    type: "module",
    engines: { node: ">=20.19" },
    bin: { [NAME]: "dist/cli.js" },
    imports,
    files: ["dist"],
    scripts: {
      // --library writes lib/server.js, for the hub and for embedding. Our launcher's V8 flag is not passed on.
      build: `${scripts?.build?.replace(/^node (\.\.\/)+/, "tsx ").replace(/ --(library|launcher=\S+)/g, "")} --readable-library --library`,
      dev: 'tsx watch --clear-screen=false --include "src/**" --exclude "{dist,lib}/**" tooling/build/dev.ts',
      start: "npm run --silent build && node dist/cli.js",
      test: "tsc && npm run build && vitest run",
    },
    dependencies,
    devDependencies: Object.fromEntries(Object.entries(tools).sort(([a], [b]) => a.localeCompare(b))),
  };
}
