import { counted, joined, listed, quote } from "@plugboard/server-kit";
import type { Replacement } from "./plan.ts";

const MAX_SAMPLES = { done: 3, dryRun: 5 };
const MAX_NAMED = { done: 10, dryRun: 50 };

/** Counts, the first changed line of a few files, the names of some more, and what was not changed. */
export function describeReplacement(
  replacement: Replacement,
  glob: string | undefined,
  dryRun: boolean,
): string {
  const { sources, untouched, hasMatch, nearMisses } = replacement;
  const note = joined([
    untouched.length > 0 &&
      `Not changed, though they match, because documents and binary files are never rewritten: ${listed(untouched, 5)}.`,
    hasMatch && nearMisses.note(),
    sources.gitignored && "What .gitignore names was skipped, unless you set includeIgnored.",
    ...sources.skipped.sentences(),
  ]);
  return joined(
    [describeChanges(replacement, dryRun) ?? describeNothing(replacement, glob), note && `[${note}]`],
    "\n",
  );
}

function describeChanges(replacement: Replacement, dryRun: boolean): string | undefined {
  const rewrites = replacement.rewrites.filter(({ count }) => count > 0);
  if (rewrites.length === 0) return undefined;
  const mode = dryRun ? "dryRun" : "done";
  const total = rewrites.reduce((sum, { count }) => sum + count, 0);
  const counts = `${counted(total, "replacement")} in ${counted(rewrites.length, "file")}`;
  const samples = rewrites
    .slice(0, MAX_SAMPLES[mode])
    .map(
      ({ label, sample: { line, before, after } }) =>
        `${label}:${line}\n-${before}\n+${after.replaceAll("\n", "\n+")}`,
    );
  const rest = rewrites.slice(samples.length).map(({ label, count }) => `${label} (${count})`);
  return joined(
    [
      dryRun ? `Dry run: nothing was changed. This would make ${counts}.` : `Made ${counts}.`,
      ...samples,
      rest.length > 0 && `Also in ${listed(rest, MAX_NAMED[mode])}`,
    ],
    "\n",
  );
}

function describeNothing({ sources, untouched, hasMatch, nearMisses }: Replacement, glob = ""): string {
  if (sources.selectsNothing) {
    const hint = /[,;| ]/.test(glob.replace(/\{.*\}/, ""))
      ? " For several patterns, write one such as *.{ts,md}."
      : "";
    return `Nothing was changed: the glob ${quote(glob, 200)} selects no file.${hint}`;
  }
  if (hasMatch) return "Nothing was changed: every match already equals its replacement.";
  const scope =
    untouched.length + sources.skipped.count > 0 ? " in the text files that could be searched" : "";
  return `Nothing was changed. No matches found${scope}${nearMisses.explanation ?? "."}`;
}
