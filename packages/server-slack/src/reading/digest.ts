import { joined } from "@plugboard/server-kit";
import type { Slack } from "../access/workspace.ts";
import type { Channel } from "../directory/caches.ts";
import { channelLabel } from "../directory/channels.ts";
import { byTs, type Message } from "../messages/message.ts";
import { mentionsIn, type Names } from "../messages/names.ts";
import { entry } from "../messages/transcript.ts";
import { type Item, messagesIn } from "./activity.ts";
import type { Recent } from "./history.ts";
import { FRAME_BYTES, layOut } from "./layout.ts";

export interface News extends Omit<Recent, "messages"> {
  channel: Channel;
  items: Item[];
}

export const isDirect = ({ kind }: Channel) => kind === "im" || kind === "mpim";

/** Mentions, then DMs, then channels. The quiet ones are laid out first, so that the busy ones get the room that is left. */
export function digest(slack: Slack, active: readonly News[], since: string, names: Names): unknown[] {
  const style = { clock: slack.clock, names };
  const { budget } = slack.call;
  const room = budget.less(Math.min(FRAME_BYTES + 120 * active.length, budget.tokens / 2));
  const mentions = active.flatMap(({ channel, items }) => {
    const note = `in ${channelLabel(channel, names.person)}`;
    return mentioning(slack.me.user, items, since).map((message) => ({
      channel,
      message,
      text: entry(message, style, { note, most: 2000 }),
    }));
  });
  const forMentions = room.share(2);
  const fitting = mentions
    .sort((a, b) => byTs(b.message, a.message))
    .filter(({ text }) => forMentions.take(text) && room.take(text))
    .reverse();
  const shown = fitting.map(({ message }) => message);

  const sections = new Map<News, string>();
  const bySize = active.toSorted((a, b) => messagesIn(a.items).length - messagesIn(b.items).length);
  for (const [at, each] of bySize.entries()) {
    const { channel, items, next } = each;
    const above = fitting.filter((mention) => mention.channel === channel).map(({ message }) => message);
    const laid = layOut(items, { since }, style, room.share(active.length - at), above);
    // Its first message is laid out even if that alone is too long.
    const fits = room.take(laid.text);
    if (fits) shown.push(...laid.shown);
    const omitted = items.length - (fits ? laid.count : 0);
    const what = next ? "Earlier ones, not searched for mentions, are" : `${omitted} earlier`;
    const cut =
      (omitted > 0 || next) && `[${what} left out: slack_read with target ${channel.id} and since ${since}]`;
    sections.set(each, joined([channelLabel(channel, names.person), cut, fits && laid.text], "\n"));
  }
  const heading = `Mentions of me${fitting.length < mentions.length ? ` (${fitting.length} of ${mentions.length})` : ""}:`;
  return [
    mentions.length > 0 && [heading, ...fitting.map(({ text }) => text)].join("\n"),
    ...active
      .toSorted((a, b) => Number(isDirect(b.channel)) - Number(isDirect(a.channel)))
      .map((each) => sections.get(each)),
    names.legend(shown),
  ];
}

/** Other people's new messages that mention `me`. A reply that was also sent to the channel counts once. */
function mentioning(me: string, items: readonly Item[], since: string): Message[] {
  const messages = new Map(messagesIn(items).map((message) => [message.ts, message]));
  return [...messages.values()].filter(
    (message) => message.ts >= since && message.user !== me && mentionsIn([message], false).people.has(me),
  );
}
