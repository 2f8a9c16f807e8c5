import { badCursor, counted, joined, more, type Part } from "@plugboard/server-kit";
import { oneLine } from "@plugboard/server-kit/remote";
import type { WebClient } from "@slack/web-api";
import { type Placed, placesOf } from "../access/file.ts";
import { resolveTarget } from "../access/target.ts";
import type { Slack } from "../access/workspace.ts";
import type { Message, SharedFile } from "../messages/message.ts";
import { Names } from "../messages/names.ts";
import { entry, fileLabel } from "../messages/transcript.ts";
import { insideFrame } from "./layout.ts";

type Found = Message & {
  channel: { id: string; name?: string; is_im?: boolean; user?: string };
  permalink?: string;
};
type FoundFile = SharedFile & Placed & { user?: string; created?: number };

interface Search {
  query: string;
  files?: boolean | undefined;
  cursor?: string | undefined;
}

type Fetch = (
  page: number,
) => Promise<{ matches?: unknown[]; total?: number; paging?: { pages?: number } } | undefined>;

interface Results<Match> {
  /** Each with the cursor that starts at it: its page, and its place among that page's allowed matches. */
  found: { match: Match; cursor: string }[];
  total: number;
  /** The cursor of the page after those. */
  next: string | undefined;
}

const SHOWN = 20;
/** Slack allows 20 a minute. */
const PAGES_A_CALL = 3;
/** Slack gives no more. */
const LAST_PAGE = 100;

export async function search(slack: Slack, { query, files, cursor }: Search): Promise<Part[]> {
  const web = slack.searcher as WebClient;
  const request = { ...slack.team, query: await aim(slack, query), count: 100, sort: "timestamp" as const };
  return files
    ? searchFiles(slack, async (page) => (await web.search.files({ ...request, page })).files, cursor)
    : searchMessages(
        slack,
        async (page) => (await web.search.messages({ ...request, page })).messages,
        cursor,
      );
}

/** How far a search goes on would tell of what is in another channel, so it may name only allowed ones. */
async function aim(slack: Slack, query: string): Promise<string> {
  const { reads } = slack;
  const places = reads.confines ? (query.match(/(?<=(?:^|[\s(])in:)[^\s)]+/gi) ?? []) : [];
  for (const place of places) await resolveTarget(slack, place, "read");
  const [only, ...others] = reads.channelIds;
  return only && others.length === 0 && places.length === 0 ? `${query} in:<#${only}>` : query;
}

async function searchMessages(slack: Slack, fetch: Fetch, cursor: string | undefined): Promise<Part[]> {
  const { reads, clock } = slack;
  // A DM's name there is the other person's id.
  const isAllowed = ({ channel }: Found) =>
    reads.allows({ id: channel.id, user: channel.user ?? channel.name });
  const results = await collect(fetch, isAllowed, cursor);
  const names = new Names(slack);
  await names.learn(results.found.slice(0, SHOWN).map(({ match }) => match));

  function line({ channel, permalink = "", ...message }: Found): string {
    const thread = /thread_ts=([\d.]+)/.exec(permalink)?.[1];
    const note = oneLine(`in ${channel.id.startsWith("D") ? "a DM" : `#${channel.name}`} ${channel.id}`);
    return entry(
      { ...message, ...(thread && { thread_ts: thread }) },
      { clock, names },
      { note, most: 2000 },
    );
  }
  return show(slack, results, line, (shown) => names.legend(shown));
}

async function searchFiles(slack: Slack, fetch: Fetch, cursor: string | undefined): Promise<Part[]> {
  const { reads, clock } = slack;
  const isAllowed = (file: FoundFile) => !reads.confines || placesOf(file).some((id) => reads.allows({ id }));
  const results = await collect(fetch, isAllowed, cursor);
  const owners = results.found.slice(0, SHOWN).map(({ match }) => match.user);
  const names = new Names(slack);
  await names.learn([], owners);

  function line(file: FoundFile): string {
    const { user, created } = file;
    return joined(
      [fileLabel(file), user && `by @${names.person(user)}`, created && clock.full(created)],
      ", ",
    );
  }
  return show(slack, results, line);
}

/** What lies outside --channels is dropped, and not counted either. */
async function collect<Match>(
  fetch: Fetch,
  isAllowed: (match: Match) => boolean,
  cursor = "1.0",
): Promise<Results<Match>> {
  const [, first = 0, skip = 0] = /^(\d+)\.(\d+)$/.exec(cursor)?.map(Number) ?? [];
  if (first < 1) throw badCursor();
  const found: Results<Match>["found"] = [];
  for (let page = first; ; page++) {
    const { matches = [], total = 0, paging } = (await fetch(page)) ?? {};
    const allowed = (matches as Match[])
      .filter(isAllowed)
      .map((match, at) => ({ match, cursor: `${page}.${at}` }));
    found.push(...allowed.slice(page === first ? skip : 0));
    const isLast = page >= Math.min(paging?.pages ?? 1, LAST_PAGE);
    if (isLast || found.length > SHOWN || page + 1 === first + PAGES_A_CALL)
      return { found, total, next: isLast ? undefined : `${page + 1}.0` };
  }
}

function show<Match>(
  { call, reads, clock }: Slack,
  { found, total, next }: Results<Match>,
  line: (match: Match) => string,
  legend?: (shown: Match[]) => string,
): Part[] {
  const room = insideFrame(call.budget);
  const count = found.findIndex(({ match }, at) => at === SHOWN || (!room.take(line(match)) && at > 0));
  const shown = found.slice(0, count < 0 ? undefined : count).map(({ match }) => match);
  const heading = `${reads.confines ? "Results in the allowed channels" : counted(total, "result")}, newest first, times in ${clock.zone}:`;
  const text =
    shown.length > 0
      ? joined([heading, ...shown.map(line), legend?.(shown)], "\n")
      : `Nothing matches${next ? " so far: add in:#channel" : ""}.`;
  const rest = found[count]?.cursor ?? next;
  return rest ? [text, more("There may be more.", { cursor: rest })] : [text];
}
