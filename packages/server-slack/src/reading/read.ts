import { type Budget, joined, more, type Part, quote, ToolError } from "@plugboard/server-kit";
import { oneLine } from "@plugboard/server-kit/remote";
import { resolveTarget } from "../access/target.ts";
import type { Slack } from "../access/workspace.ts";
import type { Channel } from "../directory/caches.ts";
import { channelLabel } from "../directory/channels.ts";
import { isReply, type Message, toTs } from "../messages/message.ts";
import { decoded } from "../messages/mrkdwn.ts";
import { Names } from "../messages/names.ts";
import { entry } from "../messages/transcript.ts";
import { type Item, isNews, messagesIn, readThreads } from "./activity.ts";
import { messageAt, parentTs, recentMessages, type Span, threadOf } from "./history.ts";
import { insideFrame, layOut } from "./layout.ts";

export interface Reading {
  target: string;
  thread?: string | undefined;
  since?: string | undefined;
  until?: string | undefined;
  limit?: number | undefined;
  cursor?: string | undefined;
}

interface View {
  slack: Slack;
  channel: Channel;
  span: Span;
  names: Names;
  room: Budget;
  /** Around the messages: where and when they are from, and who the people are. */
  framed: (text: string, shown: readonly Message[], ...notes: unknown[]) => string;
}

const THREADS_INLINE = 12;

export async function read(
  slack: Slack,
  { target, thread, since, until, limit, cursor }: Reading,
): Promise<Part[]> {
  const { clock } = slack;
  const span = {
    since: since ? toTs(clock.parse(since, "since")) : undefined,
    until: until ? toTs(clock.parse(until, "until")) : undefined,
  };
  if (span.since && span.until && span.since > span.until) throw new ToolError("since is after until.");
  const { channel, ts } = await resolveTarget(slack, target, "read", thread);
  const names = new Names(slack);
  const view: View = {
    slack,
    channel,
    span,
    names,
    room: insideFrame(slack.call.budget),
    framed(text, shown, ...notes) {
      const heading = [
        channelLabel(channel, names.person),
        channel.isArchived && "archived",
        !ts && !cursor && channel.topic && `topic ${oneLine(quote(decoded(channel.topic), 250))}`,
        span.since && `since ${clock.full(span.since)}`,
        span.until && `until ${clock.full(span.until)}`,
        `times in ${clock.zone}`,
      ];
      return joined([joined(heading, ", "), text || "No messages.", ...notes, names.legend(shown)], "\n");
    },
  };
  const [text, leftOut, next] = await (ts
    ? readThread(view, ts, limit ?? 200, cursor)
    : readChannel(view, limit ?? 50, cursor));
  // A span such as "2h" would otherwise move between the pages.
  return next ? [text, more(leftOut, { ...span, cursor: next })] : [text];
}

type Shown = [text: string, leftOut: string, next: string | undefined];

async function readChannel(
  { slack, channel, span, names, room, framed }: View,
  limit: number,
  cursor: string | undefined,
): Promise<Shown> {
  const { messages, next, checkedTo } = await recentMessages(slack.web, channel.id, span, limit, cursor);
  const all = messages.map((message): Item => ({ message }));
  const failure = await readThreads(slack, channel.id, all, span, { threads: THREADS_INLINE });
  const items = all.filter((item) => isNews(item, span));
  await names.learn(messagesIn(items), [channel.user]);
  const { text, shown, count } = layOut(items, span, { clock: slack.clock, names }, room);
  const isCut = count < items.length;
  const unchecked =
    !isCut &&
    checkedTo &&
    `Nothing from before ${slack.clock.full(checkedTo)} was read${span.since ? ", so a new reply to an older thread is not shown" : ": the workspace's plan hides it"}.`;
  return [
    framed(text, shown, failure?.message, unchecked),
    "There are older messages.",
    isCut ? items[count - 1]?.message.ts : next,
  ];
}

async function readThread(view: View, ts: string, limit: number, cursor: string | undefined): Promise<Shown> {
  const { slack, channel, span, room, framed } = view;
  const linked = await messageAt(slack.web, channel.id, ts);
  const root = parentTs(linked);
  const parent = isReply(linked) ? await messageAt(slack.web, channel.id, root) : linked;
  const thread = { parent, linked, limit, isContinued: Boolean(cursor) };

  const first = await threadFrom(view, thread, cursor ?? span.since, room.less(0));
  // A link to a late reply has to show that reply.
  const skips = !cursor && isReply(linked) && first.next !== undefined && first.next <= ts;
  const { lines, shown, next } = skips ? await threadFrom(view, thread, ts, room) : first;
  const skipped =
    skips &&
    `Earlier replies are left out: slack_read with target ${channel.id} and thread ${root} has them.`;
  return [framed(lines.join("\n"), shown, skipped), "There are later replies.", next];
}

interface ThreadReading {
  parent: Message;
  /** The message that the caller named: the parent, or one of its replies. */
  linked: Message;
  limit: number;
  /** An earlier result has then shown the parent's text. */
  isContinued: boolean;
}

/** The parent, and the replies from `start` on that fit. `next` is the ts to go on from. */
async function threadFrom(
  { slack, channel, span, names }: View,
  { parent, linked, limit, isContinued }: ThreadReading,
  start: string | undefined,
  room: Budget,
) {
  const { replies, hasMore } =
    parent.reply_count || isReply(linked)
      ? await threadOf(slack.web, channel.id, parent.ts, { ...span, since: start }, limit + 1)
      : { replies: [], hasMore: false };
  await names.learn([parent, ...replies], [channel.user]);
  const style = { clock: slack.clock, names };
  const lines = [entry(parent, style, { withText: !isContinued, most: isReply(linked) ? 3000 : Infinity })];
  const shown = [parent];
  // A parent that fills the result leaves its replies to the next.
  if (!room.take(lines.join()) && replies[0]) return { lines, shown, next: replies[0].ts };
  for (const reply of replies) {
    const note = reply.ts === linked.ts ? "the linked one" : "";
    const text = entry(reply, style, { day: slack.clock.day(parent.ts), indent: "  ", note });
    if (shown.length > limit || (!room.take(`${text}\n`) && shown.length > 1))
      return { lines, shown, next: reply.ts };
    lines.push(text);
    shown.push(reply);
  }
  return { lines, shown, next: hasMore ? toTs(Number(shown.at(-1)?.ts) + 1e-6) : undefined };
}
