import { badCursor, type Budget, joined, more, nodeCrypto, type Part } from "@plugboard/server-kit";
import { type Fetch, nextPage, PER_PAGE, pagingIn } from "./pages.ts";

/** The most pages that one call reads, which matters when a filter hides most items. */
const MAX_PAGES = 10;
const PAGES_LOOKED_BACK = 3;
const CHANGED =
  "The list has changed since that cursor, so items may repeat or be missing: list again from the start to be sure.";

interface Named {
  url?: string | null;
  name?: string | null;
}

export interface Window {
  limit: number;
  cursor?: string | undefined;
  budget: Budget;
}

interface Listing<Item> extends Window {
  /** Returns undefined to hide an item. */
  show: (item: Item) => string | undefined;
  empty: string;
}

const keyOf = ({ url, name }: Named) =>
  nodeCrypto().createHash("sha1").update(`${url} ${name}`).digest("hex").slice(0, 8);

/**
 * Returns a line for each item, up to the limit and the budget, and a cursor for the rest. The cursor names the
 * next item as well as its page, because the caller may close earlier items before it continues.
 */
export async function listing<Item extends Named>(
  fetch: Fetch<Item>,
  { limit, cursor = "~", budget, show, empty }: Listing<Item>,
): Promise<Part[]> {
  const read = async (paging: Record<string, string>) => ({
    paging,
    ...(await fetch({ per_page: PER_PAGE, ...paging })),
  });
  const { page: start, isLost } = await resume(cursor, read);
  let page = start;
  const room = budget.less(800);
  const lines: string[] = [];
  const text = (otherwise: string) => joined([isLost && CHANGED, lines.join("\n") || otherwise], "\n");
  const partial = (paging: Record<string, string>, next?: Item) => [
    text(""),
    more(`${lines.length} shown, and there ${next ? "are" : "may be"} more.`, {
      cursor: `${next ? keyOf(next) : ""}~${new URLSearchParams(paging).toString()}`,
    }),
  ];

  for (let pages = 1; ; pages++) {
    for (const item of page.data) {
      const line = show(item);
      if (line === undefined) continue;
      if (lines.length === limit || (!room.take(`${line}\n`) && lines.length > 0))
        return partial(page.paging, item);
      lines.push(line);
    }
    const next = page.data.length > 0 ? nextPage(page.headers.link) : undefined;
    if (!next) return [text(empty)];
    if (pages === MAX_PAGES) return partial(next);
    page = await read(next);
  }
}

/** Reads from the cursor's item to the end of its page. The item moves to an earlier page if items before it are removed. */
async function resume<Page extends { data: Named[] }>(
  cursor: string,
  read: (paging: Record<string, string>) => Promise<Page>,
) {
  const [, key, query] = /^([\da-f]{8})?~(.*)$/s.exec(cursor) ?? [];
  if (query === undefined) throw badCursor();
  const paging = pagingIn(query);
  const stated = await read(paging);
  if (!key) return { page: stated, isLost: false };

  const earlier =
    Object.keys(paging).join() === "page" ? Math.min(Number(paging.page) - 1, PAGES_LOOKED_BACK) : 0;
  for (let back = 0; back <= earlier; back++) {
    const page = back === 0 ? stated : await read({ page: String(Number(paging.page) - back) });
    const at = page.data.findIndex((item) => keyOf(item) === key);
    if (at >= 0) return { page: { ...page, data: page.data.slice(at) }, isLost: false };
  }
  return { page: stated, isLost: true };
}
