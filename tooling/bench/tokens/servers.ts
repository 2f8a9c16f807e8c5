import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { FakeGitHub } from "../../github/index.ts";
import type { FakeSlack } from "../../slack/index.ts";
import { team } from "../../slack/world.ts";
import type { Setting } from "../benchmark.ts";
import type { Side } from "../measure.ts";
import { ARCHIVED_GITHUB, ARCHIVED_SLACK, built, DBHUB, OFFICIAL } from "../programs.ts";
import { Session } from "../session.ts";
import { Client } from "./client.ts";

const start = async (node: string, args: string[], env = {}) =>
  new Client(await Session.start(node, args, env));

const startArchived = (node: string, entry: string, real: string, fake: string, env: object) =>
  start(node, ["--import", new URL("to-fake.js", import.meta.url).href, entry], {
    ...env,
    REAL_ORIGIN: real,
    FAKE_ORIGIN: fake,
  });

export const openFiles = (side: Side, { node, folder }: Setting, root: string, ...flags: string[]) =>
  start(node, [side === "ours" ? built("filesystem") : OFFICIAL, ...flags, root], {
    XDG_STATE_HOME: join(folder, "state"),
  });

/** Both read-only. DBHub needs Node 22, so it runs on the workspace's. */
export function openSqlite(side: Side, { node, folder }: Setting, paths: string[], ...flags: string[]) {
  if (side === "ours") return start(node, [built("sqlite"), ...flags, ...paths]);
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
    ? start(node, [built("github"), ...flags], { ...env, GITHUB_API_URL: github.url })
    : startArchived(node, ARCHIVED_GITHUB, "https://api.github.com", github.origin, env);
}

/** Ours acts as a person, which lists all of its tools. The peer takes only a bot's token. */
export const openSlack = (side: Side, { node }: Setting, slack: FakeSlack, ...flags: string[]) =>
  side === "ours"
    ? start(node, [built("slack"), ...flags], {
        SLACK_USER_TOKEN: slack.tokens.user,
        SLACK_API_URL: slack.url,
      })
    : startArchived(node, ARCHIVED_SLACK, "https://slack.com", slack.origin, {
        SLACK_BOT_TOKEN: slack.tokens.bot,
        SLACK_TEAM_ID: team.id,
      });
