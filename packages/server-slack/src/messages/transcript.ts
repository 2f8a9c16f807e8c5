import { counted, joined, quote } from "@plugboard/server-kit";
import { oneLine, visible } from "@plugboard/server-kit/remote";
import { bodyOf } from "./body.ts";
import type { Clock } from "./clock.ts";
import { isReply, type Message, type Naming, type SharedFile } from "./message.ts";

export interface Style {
  clock: Clock;
  names: Naming;
}

/** Each line of other people's text starts with ">", and none of ours does. */
export const setApart = (text: string, indent = "") =>
  visible(text)
    .split(/\r\n|[\n\v\f\r\u0085\u2028\u2029]/)
    // A result is cut between lines, so none may be longer than one holds.
    .flatMap((line) => (line.length > 3000 ? (line.match(/.{1,3000}(?: |$)|.{1,3000}/gu) ?? []) : line))
    .map((line) => `${indent}> ${line}`)
    .join("\n");

export function fileLabel({ id, name, title, filetype, size, mode }: SharedFile): string {
  if (mode === "tombstone") return "a deleted file";
  return oneLine(
    joined([
      `file ${id}`,
      (name ?? title) ? quote(name ?? title ?? "") : "with no details",
      filetype === "quip" ? "canvas" : size && `${size} bytes`,
    ]),
  );
}

/** An app chooses its own name for each message, so that is quoted and marked. */
function authorOf({ user, bot_id: bot, username, bot_profile: profile }: Message, names: Naming): string {
  const app =
    (bot ?? (user ? undefined : username)) && `app ${oneLine(quote(username ?? profile?.name ?? bot ?? ""))}`;
  return joined([user && `@${names.person(user)}`, app], " via ") || "Slack";
}

/** A heading with the ts, and the text below it. The day is left out where it is `day`. */
export function entry(
  message: Message,
  { clock, names }: Style,
  { day = "", indent = "", note = "", withText = true, most = Infinity } = {},
): string {
  const { ts, reactions = [], files = [], attachments = [], reply_count: replies, edited } = message;
  const body = withText ? bodyOf(message, names) : "";
  const facts = [
    `${ts} ${clock.day(ts) === day ? clock.time(ts) : clock.full(ts)} ${authorOf(message, names)}`,
    edited && "edited",
    replies && counted(replies, "reply", "replies"),
    !indent && isReply(message) && `in thread ${message.thread_ts}`,
    oneLine(reactions.map(({ name, count }) => `:${name}: ${count}`).join(" ")),
    ...[...files, ...attachments.flatMap((each) => each.files ?? [])].map(fileLabel),
    note,
  ];
  const isBare = withText && !body && files.length === 0 && message.subtype;
  const rest =
    body.length > most && `${indent}[${body.length - most} more characters: slack_read with thread ${ts}]`;
  return joined(
    [
      indent + joined([...facts, isBare && oneLine(isBare)], ", "),
      body && setApart(body.slice(0, most).toWellFormed(), indent),
      rest,
    ],
    "\n",
  );
}
