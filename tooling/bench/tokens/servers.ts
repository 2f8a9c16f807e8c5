import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { FakeGitHub } from "../../github/index.ts";
import type { FakeSlack } from "../../slack/index.ts";
import { team } from "../../slack/world.ts";
import type { Setting } from "../benchmark.ts";
import type { Side } from "../measure.ts";
import { Session } from "../session.ts";
import { Client } from "./client.ts";

const ours = (name: string) =>
  fileURLToPath(new URL(`../../../packages/server-${name}/dist/cli.js`, import.meta.url));
const FILESYSTEM = fileURLToPath(
  import.meta.resolve("@modelcontextprotocol/server-filesystem/dist/index.js"),
);
const DBHUB = fileURLToPath(import.meta.resolve("@bytebase/dbhub"));
const GITHUB = fileURLToPath(import.meta.resolve("@modelcontextprotocol/server-github/dist/index.js"));
const SLACK = fileURLToPath(import.meta.resolve("@modelcontextprotocol/server-slack/dist/index.js"));

/** Drops the shell's own tokens, hosts and options, which would win over those given here. */
async function start(node: string, args: string[], env = {}): Promise<Client> {
  const inherited = Object.keys(process.env).filter((name) => /^(GITHUB|SLACK|MCP)_/.test(name));
  const unset = Object.fromEntries(inherited.map((name) => [name, undefined]));
  return new Client(await Session.start(node, args, { ...unset, ...env }));
}

const startArchived = (node: string, entry: string, real: string, fake: string, env: object) =>
  start(node, ["--import", new URL("to-fake.js", import.meta.url).href, entry], {
    ...env,
    REAL_ORIGIN: real,
    FAKE_ORIGIN: fake,
  });

export const openFiles = (side: Side, { node, folder }: Setting, root: string, ...flags: string[]) =>
  start(node, [side === "ours" ? ours("filesystem") : FILESYSTEM, ...flags, root], {
    XDG_STATE_HOME: join(folder, "state"),
  });

/** Both read-only. DBHub needs Node 22, so it runs on the workspace's. */
export function openSqlite(side: Side, { node, folder }: Setting, paths: string[], ...flags: string[]) {
  if (side === "ours") return start(node, [ours("sqlite"), ...flags, ...paths]);
  const config = join(folder, "dbhub.toml");
  const source = (path: string, index: number) =>
    `[[sources]]\nid = "db${index}"\ndsn = ${JSON.stringify(`sqlite://${path}`)}
[[tools]]\nname = "execute_sql"\nsource = "db${index}"\nreadonly = true
[[tools]]\nname = "search_objects"\nsource = "db${index}"\n`;
  writeFileSync(config, paths.map(source).join(""));
  return start(process.execPath, [DBHUB, "--transport", "stdio", "--config", config]);
}

export function openGitHub(side: Side, { node }: Setting, github: FakeGitHub, ...flags: string[]) {
  const env = { GITHUB_PERSONAL_ACCESS_TOKEN: github.tokens.octo };
  return side === "ours"
    ? start(node, [ours("github"), ...flags], { ...env, GITHUB_API_URL: github.url })
    : startArchived(node, GITHUB, "https://api.github.com", github.origin, env);
}

/** Ours acts as a person, which lists all of its tools. The peer takes only a bot's token. */
export const openSlack = (side: Side, { node }: Setting, slack: FakeSlack, ...flags: string[]) =>
  side === "ours"
    ? start(node, [ours("slack"), ...flags], {
        SLACK_USER_TOKEN: slack.tokens.user,
        SLACK_API_URL: slack.url,
      })
    : startArchived(node, SLACK, "https://slack.com", slack.origin, {
        SLACK_BOT_TOKEN: slack.tokens.bot,
        SLACK_TEAM_ID: team.id,
      });
