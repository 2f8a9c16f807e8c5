import type { Budget } from "@plugboard/server-kit";
import { countBreaks, firstLines, lineStart, sharedEnds } from "./positions.ts";

const CONTEXT = 4;
/** Comparing takes time by the square of the changed lines, and no result could show more than this. */
const MAX_CHANGED_LINES = 600;
const MAX_COMPARED_LINES = 100_000;
const MAX_LINE_CHARS = 2000;

/** A fenced unified diff that fits the budget, and whether it shows the whole change. */
export async function fencedDiff(path: string, before: string, after: string, budget: Budget) {
  const { structuredPatch, formatPatch } = await import("diff");
  // Only the stretch that differs is compared, with its context.
  const shared = sharedEnds(before, after);
  const from = lineStart(before, shared.start, CONTEXT);
  const tail = shared.end - firstLines(before.slice(before.length - shared.end), CONTEXT + 1).length;
  const [old, next] = [before, after].map((text) => text.slice(from, text.length - tail)) as [string, string];

  const compare = (lines: number) =>
    structuredPatch(path, path, firstLines(old, lines), firstLines(next, lines), "original", "modified", {
      context: CONTEXT,
      maxEditLength: MAX_CHANGED_LINES,
    });
  const comparable = Math.max(countBreaks(old), countBreaks(next)) < MAX_COMPARED_LINES;
  const full = comparable ? compare(MAX_COMPARED_LINES) : undefined;
  const patch = full ?? (compare(MAX_CHANGED_LINES / 2) as NonNullable<typeof full>);

  const skipped = countBreaks(before, 0, from);
  for (const hunk of patch.hunks) {
    hunk.oldStart += skipped;
    hunk.newStart += skipped;
    hunk.lines = hunk.lines.map(clip);
  }
  const diff = formatPatch(patch);
  const longestRun = (diff.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  const shown = budget.less(2 * fence.length + 10).fit(diff);
  return { text: `${fence}diff\n${shown}${fence}\n\n`, whole: full !== undefined && shown === diff };
}

function clip(line: string): string {
  if (line.length <= MAX_LINE_CHARS) return line;
  return `${line.slice(0, MAX_LINE_CHARS).toWellFormed()}… (${line.length - MAX_LINE_CHARS} more characters)`;
}
