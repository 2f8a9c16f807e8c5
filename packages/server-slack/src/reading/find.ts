import { joined, more, offsetIn, type Part, quote, ToolError } from "@plugboard/server-kit";
import { oneLine } from "@plugboard/server-kit/remote";
import { resolveTarget } from "../access/target.ts";
import type { Slack } from "../access/workspace.ts";
import { pageOf } from "../api/pages.ts";
import type { Channel, Person } from "../directory/caches.ts";
import { channelById, channelLabel, scanChannels, scanMine } from "../directory/channels.ts";
import { isEmail, isPersonId } from "../directory/ids.ts";
import { findPerson, folded, personLine, scanPeople } from "../directory/people.ts";
import type { Scanned } from "../directory/scan.ts";
import { decoded } from "../messages/mrkdwn.ts";
import { Names } from "../messages/names.ts";
import { setApart } from "../messages/transcript.ts";

interface Finding {
  query?: string | undefined;
  cursor?: string | undefined;
}

const SHOWN = 50;

const inFull = (person: Person) =>
  oneLine(joined([personLine(person), person.title && quote(person.title), person.zone], ", "));

/** Some of a list that is at hand, and whether that list is all there is. */
function some(
  slack: Slack,
  lines: readonly string[],
  cursor: string | undefined,
  { isWhole, failure, items }: Scanned<unknown>,
): Part[] {
  const start = offsetIn(cursor);
  const room = slack.call.budget.less(300);
  const count = lines
    .slice(start)
    .findIndex((line, at) => at === SHOWN || (!room.take(`${line}\n`) && at > 0));
  const end = count < 0 ? lines.length : start + count;
  const text = lines.slice(start, end).join("\n") || `Nothing matches${isWhole ? "" : " so far"}.`;
  if (end === lines.length && isWhole) return [text];
  const leftOut =
    end < lines.length
      ? "There are more."
      : joined([`Only ${items.length} have been searched.`, failure?.message]);
  return [text, more(leftOut, { cursor: String(end) })];
}

async function people(slack: Slack, { query = "", cursor }: Finding): Promise<Part[]> {
  const text = query.trim().replace(/^@/, "");
  if (isEmail(text) || isPersonId(text)) return [inFull(await findPerson(slack, text))];
  const scanned = await scanPeople(slack);
  const words = folded(text).split(" ");
  const matches = ({ handle, realName, displayName, title }: Person) =>
    words.every((word) => folded(`${handle} ${realName} ${displayName} ${title}`).includes(word));
  return some(slack, scanned.items.filter(matches).map(inFull), cursor, scanned);
}

async function channels(slack: Slack, { query = "", cursor }: Finding): Promise<Part[]> {
  const text = folded(query).replace(/^#/, "");
  if (!cursor) slack.caches.mine.forget();
  const mine = await scanMine(slack);
  const own = new Set(mine.items.map(({ id }) => id));
  const allowed = () =>
    Promise.all(
      slack.reads.channelIds.filter((id) => !own.has(id)).map((id) => channelById(slack, id).catch(() => [])),
    );
  const others = slack.reads.confines
    ? { ...mine, items: (await allowed()).flat() }
    : text
      ? await scanChannels(slack)
      : { ...mine, items: [] };
  const line = (channel: Channel) =>
    joined(
      [
        channelLabel(channel),
        channel.kind === "private" && "private",
        channel.isArchived && "archived",
        !own.has(channel.id) && "not joined",
        channel.topic && oneLine(quote(decoded(channel.topic))),
      ],
      ", ",
    );
  const lines = [...mine.items, ...others.items.filter(({ id }) => !own.has(id))]
    .filter(
      (channel) =>
        channel.kind !== "im" &&
        slack.reads.allows(channel) &&
        folded(`${channel.name} ${channel.topic}`).includes(text),
    )
    .map(line);
  return some(slack, lines, cursor, others);
}

async function members(slack: Slack, { query, cursor }: Finding): Promise<Part[]> {
  if (!query) throw new ToolError("Give the channel as query.");
  const { channel } = await resolveTarget(slack, query, "read");
  const answer = await slack.web.conversations.members({ channel: channel.id, limit: SHOWN, cursor });
  const { items, next } = pageOf<string>(answer, answer.members);
  const names = new Names(slack);
  await names.learn([], items);
  const lines = items
    .map((id) => slack.caches.people.get(id))
    .map((person, at) => (person ? inFull(person) : items[at]));
  const text = joined(
    [`Members of ${channelLabel(channel, names.person)}:`, ...lines, names.legend([])],
    "\n",
  );
  return next ? [text, more("There are more.", { cursor: next })] : [text];
}

async function scheduled(slack: Slack, { query, cursor }: Finding): Promise<Part[]> {
  const channel = query ? (await resolveTarget(slack, query, "read")).channel.id : undefined;
  const answer = await slack.web.chat.scheduledMessages.list({
    ...slack.team,
    channel,
    limit: SHOWN,
    cursor,
  });
  const { items, next } = pageOf<{ id: string; channel_id: string; post_at: number; text?: string }>(
    answer,
    answer.scheduled_messages,
  );
  const lines: string[] = [];
  for (const { id, channel_id: where, post_at: at, text = "" } of items) {
    const known =
      slack.caches.channels.get(where) ??
      (await channelById(slack, where, slack.hasty).catch(() => undefined));
    if (!slack.reads.allows(known ?? { id: where })) continue;
    lines.push(
      `${id} at ${slack.clock.full(at)} ${slack.clock.zone}, to ${known ? channelLabel(known) : where}\n${setApart(decoded(text))}`,
    );
  }
  const text = lines.join("\n") || `Nothing is scheduled${next ? " so far" : ""}.`;
  return next ? [text, more("There may be more.", { cursor: next })] : [text];
}

export const finders = { people, channels, members, scheduled };
