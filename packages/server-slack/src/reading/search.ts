import { badCursor, counted, joined, more, type Part } from "@plugboard/server-kit";
import { oneLine } from "@plugboard/server-kit/remote";
import type { WebClient } from "@slack/web-api";
import { resolveTarget } from "../access/target.ts";
import type { Slack } from "../access/workspace.ts";
import type { Message, SharedFile } from "../messages/message.ts";
import { Names } from "../messages/names.ts";
import { entry, fileLabel } from "../messages/transcript.ts";
import { placesOf, type Placed } from "./file.ts";
import { FRAME_BYTES } from "./read.ts";

type Found = Message & {
  channel: { id: string; name?: string; is_im?: boolean; user?: string };
  permalink?: string;
};
type FoundFile = SharedFile & Placed & { user?: string; created?: number };

const SHOWN = 20;
/** Slack allows 20 a minute, and gives no more than 100 pages. */
const [PAGES_A_CALL, LAST_PAGE] = [3, 100];

export async function search(
  slack: Slack,
  { query, files, cursor }: { query: string; files?: boolean | undefined; cursor?: string | undefined },
): Promise<Part[]> {
  const web = slack.searcher as WebClient;
  const { reads, clock } = slack;
  const names = new Names(slack);
  // How far a search goes on would tell of what is in another channel.
  const places = reads.confines ? (query.match(/(?<=(?:^|[\s(])in:)[^\s)]+/gi) ?? []) : [];
  for (const place of places) await resolveTarget(slack, place, "read");
  const [only, ...others] = reads.channelIds;
  const aimed = only && others.length === 0 && places.length === 0 ? `${query} in:<#${only}>` : query;
  const request = (page: number) => ({
    ...slack.team,
    query: aimed,
    count: 100,
    page,
    sort: "timestamp" as const,
  });

  /** What lies outside --channels is dropped, and not counted either. */
  async function collect<Match>(
    fetch: (
      page: number,
    ) => Promise<{ matches?: unknown[]; total?: number; paging?: { pages?: number } } | undefined>,
    isAllowed: (match: Match) => boolean,
  ) {
    const [, first = 1, skip = 0] = /^(\d+)\.(\d+)$/.exec(cursor ?? "1.0")?.map(Number) ?? [0, 0];
    if (first < 1) throw badCursor();
    const found: { match: Match; cursor: string }[] = [];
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
    { found, total, next }: Awaited<ReturnType<typeof collect<Match>>>,
    line: (match: Match) => string,
    legend: (shown: Match[]) => string,
  ): Part[] {
    const room = slack.call.budget.less(Math.min(FRAME_BYTES, slack.call.budget.tokens / 3));
    const count = found.findIndex(({ match }, at) => at === SHOWN || (!room.take(line(match)) && at > 0));
    const shown = found.slice(0, count < 0 ? undefined : count).map(({ match }) => match);
    const heading = `${reads.confines ? "Results in the allowed channels" : counted(total, "result")}, newest first, times in ${clock.zone}:`;
    const text =
      shown.length > 0
        ? joined([heading, ...shown.map(line), legend(shown)], "\n")
        : `Nothing matches${next ? " so far: add in:#channel" : ""}.`;
    const rest = found[count]?.cursor ?? next;
    return rest ? [text, more("There may be more.", { cursor: rest })] : [text];
  }

  if (files) {
    const results = await collect<FoundFile>(
      async (page) => (await web.search.files(request(page))).files,
      (file) => !reads.confines || placesOf(file).some((id) => reads.allows({ id })),
    );
    await names.learn(
      [],
      results.found.slice(0, SHOWN).map(({ match }) => match.user),
    );
    return show(
      results,
      (file: FoundFile) =>
        joined(
          [
            fileLabel(file),
            file.user && `by @${names.person(file.user)}`,
            file.created && clock.full(file.created),
          ],
          ", ",
        ),
      () => "",
    );
  }
  // A DM's name there is the other person's id.
  const results = await collect<Found>(
    async (page) => (await web.search.messages(request(page))).messages,
    ({ channel }) => reads.allows({ id: channel.id, user: channel.user ?? channel.name }),
  );
  await names.learn(results.found.slice(0, SHOWN).map(({ match }) => match));
  return show(
    results,
    ({ channel, permalink = "", ...message }: Found) => {
      const thread = /thread_ts=([\d.]+)/.exec(permalink)?.[1] ?? message.thread_ts;
      const where = oneLine(`in ${channel.id.startsWith("D") ? "a DM" : `#${channel.name}`} ${channel.id}`);
      return entry(
        { ...message, ...(thread && { thread_ts: thread }) },
        { clock, names },
        { note: where, most: 2000 },
      );
    },
    (shown) => names.legend(shown),
  );
}
