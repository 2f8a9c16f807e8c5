import { distance } from "fastest-levenshtein";
import { invisibleDifference } from "../base/invisible.ts";
import type { Editable } from "./editable.ts";
import { lookalikeStart } from "./lookalike.ts";
import { lineStart } from "./positions.ts";

// These limits keep a failed edit fast in a large file.
const PROBES = 8;
const HITS_PER_PROBE = 40;
const LEADING_LINES = 20;
const COMPARED_CHARS = 400;
const TOP_LINES = 500;
const LOOK_BACK_CHARS = 20_000;
const SHOWN_LINES = 8;
const SHOWN_CHARS = 300;

/** Returns an explanation that shows the closest match for `wanted`, around the first line that differs. */
export async function nearestLines(text: Editable, wanted: string): Promise<string> {
  if (text.length === 0) return " The file is empty.";
  const wantedLines = wanted.split("\n");
  const lookalike = await lookalikeStart(text, wanted);
  const start = lookalike ?? (await closestStart(text, wanted, wantedLines.slice(0, LEADING_LINES)));
  const actual = (await text.slice(start, start + 2 * wanted.length + SHOWN_LINES * SHOWN_CHARS)).split("\n");
  const firstNumber = await text.lineAt(start);

  // `wanted` may begin and end in the middle of a line.
  const agrees = (line: string, index: number) =>
    index === 0
      ? actual[0]?.endsWith(line)
      : index === wantedLines.length - 1
        ? actual[index]?.startsWith(line)
        : actual[index] === line;
  const differs = Math.min(
    Math.max(
      0,
      wantedLines.findIndex((line, index) => !agrees(line, index)),
    ),
    actual.length - 1,
  );
  const from = Math.max(0, differs - 2);
  const shown = actual
    .slice(from, Math.min(from + SHOWN_LINES, wantedLines.length + 1))
    .map(
      (line, index) =>
        `${firstNumber + from + index}|${line.length > SHOWN_CHARS ? `${line.slice(0, SHOWN_CHARS).toWellFormed()}…` : line}`,
    );

  const onlySpaces = withoutSpaces(actual[differs] ?? "") === withoutSpaces(wantedLines[differs] ?? "");
  const tabs = actual[differs]?.includes("\t") ? ": the file has tabs there" : "";
  const subject = `Line ${firstNumber + differs}`;
  // The added "|" characters stop a leading or trailing space from being reported here, because indentation has its own
  // message.
  const unseen =
    onlySpaces || lookalike !== undefined
      ? invisibleDifference(`|${wantedLines[differs]}|`, `|${actual[differs]}|`, subject)
      : "";
  const why = unseen || (onlySpaces ? ` ${subject} differs only in whitespace${tabs}.` : "");
  return `${why} The nearest lines, each after its number and "|":\n${shown.join("\n")}`;
}

const withoutSpaces = (text: string) => text.replace(/\s+/g, "");

/** Returns the offset of the line where `text` is most similar to `wanted`. */
async function closestStart(text: Editable, wanted: string, leading: string[]): Promise<number> {
  const target = withoutSpaces(wanted.slice(0, COMPARED_CHARS));
  let [best, least] = [0, Infinity];
  for (const start of await likelyStarts(text, leading)) {
    const here = await text.slice(start, start + 2 * COMPARED_CHARS);
    // Whitespace is ignored, so a blank line before the right position would otherwise score the same as that
    // position.
    const misaligned = /^\s*\n/.test(here) !== /^\s*\n/.test(wanted.slice(0, COMPARED_CHARS));
    const edits = distance(target, withoutSpaces(here).slice(0, target.length)) + (misaligned ? 0.5 : 0);
    if (edits < least) [best, least] = [start, edits];
  }
  return best;
}

/**
 * Returns candidate offsets: where one of the longest lines or words of `leading` occurs, and the first lines
 * of the text.
 */
async function likelyStarts(text: Editable, leading: string[]): Promise<Set<number>> {
  const longest = (probes: { probe: string; line: number }[]) =>
    probes
      .filter(({ probe }) => probe.length > 2)
      .sort((a, b) => b.probe.length - a.probe.length)
      .slice(0, PROBES);
  const clipped = leading.map((line) => line.trim().slice(0, COMPARED_CHARS));
  const probes = [
    ...longest(clipped.map((probe, line) => ({ probe, line }))),
    ...longest(
      clipped.flatMap((each, line) => each.split(/[^\p{L}\p{N}_]+/u).map((probe) => ({ probe, line }))),
    ),
  ].map((each) => ({ ...each, hits: [] as number[] }));

  const top = [0];
  let offset = 0;
  for await (const piece of text.pieces()) {
    for (const { probe, hits } of probes) {
      for (let from = 0; hits.length < HITS_PER_PROBE && from !== -1; ) {
        const at = piece.indexOf(probe, from);
        if (at !== -1) hits.push(offset + at);
        from = at === -1 ? -1 : piece.indexOf("\n", at);
      }
    }
    for (let at = 0; top.length < TOP_LINES && (at = piece.indexOf("\n", at) + 1) > 0; )
      top.push(offset + at);
    offset += piece.length;
  }

  const starts = new Set<number>();
  for (const { line, hits } of probes) {
    for (const at of hits) {
      const from = Math.max(0, at - LOOK_BACK_CHARS);
      starts.add(from + lineStart(await text.slice(from, at), at - from, line));
    }
  }
  return new Set([...starts, ...top]);
}
