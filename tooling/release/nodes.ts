import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { manifestIn, plainEnv, ROOT, run } from "./shell.ts";

/** The oldest that the packages promise to run on. */
const FLOOR = "20.19.0";

export interface UserNode {
  label: string;
  /** A user's environment, with that Node first on the path and none of the workspace's tools. */
  env: Record<string, string>;
}

/** Node 20, from npm, and the Node 24 that runs this. */
export function userNodes(scratch: string): UserNode[] {
  const folder = join(scratch, "node");
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  run(folder, ["npm", "install", `node@${FLOOR}`]);
  const rest = (process.env.PATH ?? "").split(delimiter).filter((each) => !each.startsWith(ROOT));
  return [join(folder, "node_modules/node/bin"), dirname(process.execPath)].map((bin) => {
    const env = {
      ...plainEnv,
      PATH: [bin, ...rest].join(delimiter),
      npm_config_better_sqlite3_local_prebuilds: scratch,
    };
    return { label: `Node ${run(folder, ["node", "--version"], env).trim()}`, env };
  });
}

/** Where no prebuilt one can be fetched, Node 20 compiles SQLite. Later installs then take that as their prebuilt one. */
export function keepCompiledSqlite(scratch: string, project: string, { env }: UserNode): void {
  const folder = join(project, "node_modules/better-sqlite3");
  const addon = "build/Release/better_sqlite3.node";
  if (!existsSync(join(folder, addon))) return;
  const { version } = manifestIn(folder);
  const abi = run(folder, ["node", "-p", "process.versions.modules"], env).trim();
  const name = `better-sqlite3-v${version}-node-v${abi}-${process.platform}-${process.arch}.tar.gz`;
  run(folder, ["tar", "-czf", join(scratch, name), addon]);
}
