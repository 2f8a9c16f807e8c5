import { ToolError } from "@plugboard/server-kit";
import { escaped } from "../messages/mrkdwn.ts";
import { type Allowed, guard } from "./guard.ts";

/** Slack's limit for the markdown blocks of one message. */
const MAX_CHARS = 12_000;
const NOTIFICATION_CHARS = 300;

/** A message's arguments. Only a markdown block shows tables and headings, and `text` is then just for the notification. */
export async function toMessage(given: string, allowed: Allowed) {
  // Neither is parsed past the limit, and a ping that is taken out can add to the length.
  const guarded = given.length > MAX_CHARS ? undefined : await guard(given, allowed);
  const text = guarded?.text ?? given;
  if (!guarded || text.length > MAX_CHARS) {
    throw new ToolError(
      `The text has ${text.length} characters, and a message holds ${MAX_CHARS}. Nothing was sent: send it in parts, or as a file or canvas.`,
    );
  }
  const start =
    text.length > NOTIFICATION_CHARS
      ? `${text.slice(0, NOTIFICATION_CHARS).replace(/\s\S{0,60}$|[\ud800-\udbff]$/, "")}…`
      : text;
  return {
    guarded,
    fields: { text: toMrkdwn(start, allowed), blocks: [{ type: "markdown" as const, text }] },
  };
}

/** Text for a field that takes Slack's own markup, in which only a mention keeps its meaning. */
export function toMrkdwn(text: string, { pings }: Allowed): string {
  const mention = pings ? /&lt;([@#!][\w^]+)&gt;/g : /&lt;((?:@[UW]|#[CG])[A-Z\d]+)&gt;/g;
  return escaped(text).replace(mention, "<$1>");
}
