import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import type { FakeSlack } from "../../slack/index.ts";
import type { Client } from "./client.ts";
import { matches, times } from "./lists.ts";

export interface Said {
  ts: string;
  /** A full name. */
  by: string | undefined;
  text: string;
}

const PEOPLE = [
  ["ben", "Ben Okafor"],
  ["ana", "Ana Silva"],
] as const;
const LINES = [
  "Thanks!",
  "Is the deploy still on for this afternoon?",
  "Yes, after the migration has been reviewed. I will post here when it is done.",
];

/** Messages of the last few hours, with the fields that Slack's own app sends. With `thread_ts`, replies. */
export function chat(slack: FakeSlack, channel: string, count: number, thread_ts?: string): Said[] {
  const start = thread_ts ? Number(thread_ts) * 1000 : Date.now() - 12 * 3_600_000;
  return times(count, (n) => {
    const [[user, by], text] = [PEOPLE[n % 2]!, LINES[n % 3]!];
    // Ids that look random cost more tokens than ones that count, as real ones do.
    const id = createHash("md5").update(`${n}`).digest("hex");
    const elements = [{ type: "rich_text_section", elements: [{ type: "text", text }] }];
    const ts = slack.post(channel, {
      user,
      text,
      blocks: [{ type: "rich_text", block_id: id.slice(-5), elements }],
      client_msg_id: id.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-"),
      at: new Date(start + n * 60_000),
      ...(thread_ts && { thread_ts }),
    });
    return { ts, by, text };
  });
}

/** What our transcripts say, with the names from their legends. */
export function saidIn(transcript: string): Said[] {
  const names = new Map(matches(transcript, /@(\S+) U\w+ "(.*?)"/g).map(([handle, name]) => [handle, name]));
  return matches(transcript, /^ *(\d+\.\d+) [^@\n]*@(\w+).*\n *> (.*)/gm).map(
    ([ts = "", handle, text = ""]) => ({
      ts,
      by: names.get(handle),
      text,
    }),
  );
}

/** In any order, and a thread's parent may come twice. */
export function checkSaid(found: Said[], expected: Said[]): void {
  const byTs = (said: Said[]) => new Map(said.map((each) => [each.ts, each]));
  assert.deepEqual(byTs(found), byTs(expected));
}

/** A whole channel, with a call for each thread that did not come inline. */
export async function readChannel(client: Client, target: string, since?: string): Promise<string> {
  const parts = [await client.whole("slack_read", { target, since, limit: 500 })];
  for (const [thread] of matches(parts.join(), /eplies: slack_read with thread ([\d.]+)/g))
    parts.push(await client.whole("slack_read", { target, thread }));
  return parts.join("\n");
}
