import { type Budget, joined, tolerated, type ToolError } from "@plugboard/server-kit";
import type { Slack } from "../access/workspace.ts";
import { Unavailable } from "../api/errors.ts";
import type { Message } from "../messages/message.ts";
import { entry, type Style } from "../messages/transcript.ts";
import { type Span, threadOf } from "./history.ts";

/** A message of a channel with its replies. They are undefined where they have not been read. */
export interface Item {
  message: Message;
  replies?: Message[];
  hasMore?: boolean;
}

const MOST_REPLIES = 100;
/** Of one message among others. Its thread shows it whole. */
const MOST_CHARS = 6000;
const AT_ONCE = 4;

/** Reads the threads of `items` in their order, as far as `allowance.threads` and Slack let it. */
export async function readThreads(
  slack: Slack,
  channel: string,
  items: readonly Item[],
  span: Span,
  allowance: { threads: number },
): Promise<ToolError | undefined> {
  const queue = items.filter(({ message }) => message.reply_count);
  let failure: ToolError | undefined;
  while (queue.length > 0 && allowance.threads >= 1 && !(failure instanceof Unavailable)) {
    await Promise.all(
      queue.splice(0, Math.min(AT_ONCE, allowance.threads)).map(async (item) => {
        const thread = await threadOf(slack.hasty, channel, item.message.ts, span, Infinity).catch(tolerated);
        if (thread instanceof Error) failure = thread;
        else Object.assign(item, thread);
        // One with nothing in the span takes a request, but no room.
        allowance.threads -= item.replies?.length === 0 ? 1 / 3 : 1;
      }),
    );
  }
  return failure;
}

/** An older message is of interest only for new replies, which its own fields do not always rule out. */
export const isNews = ({ message, replies }: Item, { since = "" }: Span) =>
  message.ts >= since || replies?.length !== 0;

export const messagesIn = (items: readonly Item[]) =>
  items.flatMap(({ message, replies = [] }) => [message, ...replies]);

/** For a day's heading, or the note that a thread goes on. */
const ROOM_EACH =
  " Mon 2025-01-31 [More replies: slack_read with thread 0000000000.000000 and since 0000000000.000000]";

/**
 * Lays out `items`, which are newest first, as a transcript that is oldest first. The newest messages get the room,
 * and then their replies. Those in `shownAbove` get only their heading.
 */
export function layOut(
  items: readonly Item[],
  { since = "" }: Span,
  style: Style,
  room: Budget,
  shownAbove: readonly Message[] = [],
) {
  const { clock } = style;
  const most = Math.min(MOST_CHARS, Math.floor(room.tokens / 3));
  // A reply that was also sent to the channel stands in both.
  const seen = new Set(shownAbove.map(({ ts }) => ts));
  const show = (message: Message, day: string, indent: string, note = "") =>
    entry(message, style, {
      day,
      indent,
      most,
      ...(seen.has(message.ts) ? { note: "shown elsewhere", withText: false } : { note }),
    });
  const kept: { item: Item; lines: string[] }[] = [];
  for (const item of items) {
    const { ts, reply_count: replies } = item.message;
    const text = show(
      item.message,
      clock.day(ts),
      "",
      ts >= since ? "" : `older, ${item.replies ? "with" : "may have"} new replies`,
    );
    if (!room.take(text + (replies ? ROOM_EACH : ROOM_EACH.slice(0, 16))) && kept.length > 0) break;
    kept.push({ item, lines: [text] });
    seen.add(ts);
  }

  const shown = kept.map(({ item }) => item.message);
  for (const { item, lines } of kept) {
    const { message, replies, hasMore } = item;
    for (const reply of replies?.slice(0, MOST_REPLIES) ?? []) {
      const text = show(reply, clock.day(message.ts), "  ");
      if (!room.take(`${text}\n`)) break;
      lines.push(text);
      shown.push(reply);
    }
    const isOlder = message.ts < since;
    const wanted = isOlder && replies ? replies.length + Number(hasMore) : (message.reply_count ?? 0);
    const call = `slack_read with thread ${message.ts}${isOlder ? ` and since ${since}` : ""}`;
    if (lines.length - 1 < wanted)
      lines.push(`  [${lines.length > 1 ? "More replies" : "Replies"}: ${call}]`);
  }

  const text = kept.reverse().map(({ item: { message }, lines }, at, all) => {
    const day = clock.day(message.ts);
    return joined(
      [(at === 0 || day !== clock.day(all[at - 1]?.item.message.ts ?? 0)) && day, ...lines],
      "\n",
    );
  });
  return { text: text.join("\n"), shown, count: kept.length };
}
