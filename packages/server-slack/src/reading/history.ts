import { ToolError } from "@plugboard/server-kit";
import type { WebClient } from "@slack/web-api";
import { pageOf } from "../api/pages.ts";
import { byTs, isReply, type Message } from "../messages/message.ts";

/** Bounds as ts. */
export interface Span {
  since?: string | undefined;
  until?: string | undefined;
}

export interface Recent {
  /** Newest first. One from before the span is here for its thread's new replies. */
  messages: Message[];
  /** The ts to go on from, if the span may hold older ones. */
  next?: string | undefined;
  /** Threads that began before this were not checked for new replies. */
  checkedTo?: string | undefined;
}

const PAGE = 200;
const MAX_PAGES = 10;
/** History leaves replies out, so this many messages before a span are checked for new ones. */
const LOOK_BACK = 200;

/** The newest `limit` messages of a span that are older than `before`. */
export async function recentMessages(
  web: WebClient,
  channel: string,
  { since, until }: Span,
  limit: number,
  before?: string,
): Promise<Recent> {
  const messages: Message[] = [];
  let cursor: string | undefined;
  let oldest = before;
  let lookedBack = 0;
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    const answer = await web.conversations.history({
      channel,
      latest: before ?? until,
      inclusive: !before,
      limit: since ? PAGE : Math.min(PAGE, limit + 1),
      cursor,
    });
    const { items, next } = pageOf<Message>(answer, answer.messages);
    for (const message of items.sort(byTs).reverse()) {
      const { ts, reply_count: replies, latest_reply: latest } = message;
      if ((before && ts >= before) || (until && ts > until)) continue;
      const isOld = since !== undefined && ts < since;
      if (isOld) lookedBack++;
      const isWanted = !isOld || (replies && (latest === undefined || latest >= since));
      if (isWanted && messages.length === limit) return { messages, next: oldest };
      if (isWanted) messages.push(message);
      oldest = ts;
    }
    // A free plan hides old history.
    if (!next)
      return { messages, checkedTo: "is_limited" in answer && answer.is_limited ? oldest : undefined };
    if (lookedBack >= LOOK_BACK) return { messages, checkedTo: oldest };
    cursor = next;
  }
  if (oldest === undefined) throw new ToolError("Slack gave only empty pages of that history. Try again.");
  return lookedBack > 0 ? { messages, checkedTo: oldest } : { messages, next: oldest };
}

export interface Thread {
  replies: Message[];
  hasMore: boolean;
}

/**
 * The first `limit` replies of a span. `ts` has to be the parent's: for a reply's, Slack gives only that reply.
 * It does not say in which direction it pages them, so all are read.
 */
export async function threadOf(
  web: WebClient,
  channel: string,
  ts: string,
  { since = ts, until = "a" }: Span,
  limit: number,
): Promise<Thread> {
  const found = new Map<string, Message>();
  let cursor: string | undefined;
  for (let pages = 0; pages === 0 || (cursor && pages < MAX_PAGES); pages++) {
    const answer = await web.conversations.replies({
      channel,
      ts,
      oldest: since,
      inclusive: true,
      limit: 999,
      cursor,
    });
    const { items, next } = pageOf<Message>(answer, answer.messages);
    for (const message of items) found.set(message.ts, message);
    cursor = next;
  }
  const replies = [...found.values()]
    .filter((each) => each.ts !== ts && each.ts >= since && each.ts <= until)
    .sort(byTs);
  return { replies: replies.slice(0, limit), hasMore: cursor !== undefined || replies.length > limit };
}

/** One message, wherever it stands. */
export async function messageAt(web: WebClient, channel: string, ts: string): Promise<Message> {
  for (let pages = 0, cursor: string | undefined; pages < MAX_PAGES; pages++) {
    const answer = await web.conversations.replies({ channel, ts, limit: 2, cursor });
    const { items, next } = pageOf<Message>(answer, answer.messages);
    const message = items.find((each) => each.ts === ts);
    if (message) return message;
    if (!next) break;
    cursor = next;
  }
  throw new ToolError(`No message there has the ts ${ts}.`);
}

export const parentTs = (message: Message) => (isReply(message) ? (message.thread_ts as string) : message.ts);
