import { stripVTControlCharacters } from "node:util";
import type { Repo } from "../access/github.ts";

const STAMP = /^\ufeff?(\d{4}-\d\d-\d\dT[\d:.]+Z) /;
const MAX_LINE_CHARS = 500;
const MAX_MARKS = 30;
const MARKER = "##[error]";
/** Not inside a name or a path, such as proc-macro-error. */
const LOOKS_WRONG =
  /(?<![\w/.-])(error|err!|fail(ed|ure)?|fatal|panic(ked)?|exception|traceback|not ok)(?![\w/-])|[✗✘×]|[a-z]Error\b/i;
const LOOKS_FINE = /\b(0|no) (errors?|fail)|[✓✔]|\b(ok|pass(ed)?)\b(?<!not ok)/i;

export async function readLog(repo: Repo, jobId: number): Promise<string[]> {
  const { body } = await repo.bytes(`/repos/${repo.name}/actions/jobs/${jobId}/logs`);
  return body
    .toString()
    .replace(/\r?\n$/, "")
    .split(/\r?\n/);
}

/** Lines `from` up to `to`, counted from 0, under their numbers and without their times and colours. */
export function numbered(log: readonly string[], from: number, to: number): string[] {
  return log.slice(from, to).map((line, index) => {
    const text = stripVTControlCharacters(line.slice(0, 4 * MAX_LINE_CHARS).replace(STAMP, ""));
    const isCut = text.length > MAX_LINE_CHARS || line.length > 4 * MAX_LINE_CHARS;
    return `${from + index + 1} ${isCut ? `${text.slice(0, MAX_LINE_CHARS).toWellFormed()}… (line cut)` : text}`;
  });
}

interface Times {
  started_at?: string | null;
  completed_at?: string | null;
}

/** The lines that the runner marked as errors during a step. Another may have failed and been let continue. */
function marksIn(log: readonly string[], step: Times = {}): number[] {
  // A step's times are cut to the second.
  const [since, until] = [Date.parse(step.started_at ?? ""), Date.parse(step.completed_at ?? "") + 1000];
  const all = log.flatMap((line, at) => (line.includes(MARKER) ? at : []));
  const during = all.filter((at) => {
    const time = Date.parse(STAMP.exec(log[at] as string)?.[1] ?? "");
    return !(time < since || time > until);
  });
  return during.length > 0 ? during : all;
}

/**
 * The lines that explain a failure. The runner's own mark mostly says just "exit code 1", at the step's end,
 * so the step's first and last lines that look like errors are shown too. Clean-up follows, so the log's tail is no use.
 */
export function aroundError(log: readonly string[], step: Times | undefined): string {
  const marks = marksIn(log, step);
  const cleanUp = log.findIndex((line) => line.endsWith("Post job cleanup."));
  const end = marks.at(-1) ?? (cleanUp > 0 ? cleanUp : log.length) - 1;
  const start = Math.max(
    0,
    log.findLastIndex((line, at) => at <= (marks[0] ?? end) && line.includes("##[group]Run ")),
  );
  // The step's own script is echoed in a group before it runs.
  const output = Math.max(
    start,
    log.findIndex((line, at) => at > start && at < end && line.includes("##[endgroup]")),
  );
  const looksWrong = (line: string, at: number) => {
    const text = at >= output && at < end ? stripVTControlCharacters(line.slice(0, MAX_LINE_CHARS)) : "";
    return LOOKS_WRONG.test(text) && !LOOKS_FINE.test(text);
  };
  const [first, last] = [log.findIndex(looksWrong), log.findLastIndex(looksWrong)];
  const windows = [
    [start, start + 1],
    ...(first >= 0
      ? [
          [first - 5, first + 20],
          [last - 5, last + 10],
        ]
      : []),
    ...marks.slice(0, MAX_MARKS).map((at) => [at, at + 1]),
    [end - 30, end + 6],
  ] as [number, number][];

  const lines: string[] = [];
  let shown = start;
  for (const [from, to] of windows.sort(([a], [b]) => a - b)) {
    if (from > shown && from < log.length) lines.push("…");
    lines.push(...numbered(log, Math.max(from, shown), to));
    shown = Math.max(shown, to);
  }
  return lines.join("\n");
}
