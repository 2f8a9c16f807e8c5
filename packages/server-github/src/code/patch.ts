import { oneLine } from "@plugboard/server-kit/remote";

export interface ChangedFile {
  filename: string;
  previous_filename?: string;
  status: string;
  additions: number;
  deletions: number;
  patch?: string;
}

/** A line of a patch, with its numbers in the old file and the new one, where it has them. */
export interface DiffLine {
  text: string;
  hunk: number;
  old?: number | undefined;
  new?: number | undefined;
}

export function* diffLines(patch: string): Generator<DiffLine> {
  let [hunk, old, next] = [0, 0, 0];
  for (const text of patch.replace(/\n$/, "").split("\n")) {
    const header = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(text);
    if (header) [hunk, old, next] = [hunk + 1, Number(header[1]), Number(header[2])];
    if (header || hunk === 0 || text.startsWith("\\")) yield { text, hunk };
    else
      yield {
        text,
        hunk,
        old: text.startsWith("+") ? undefined : old++,
        new: text.startsWith("-") ? undefined : next++,
      };
  }
}

export function fileLine({
  filename,
  previous_filename: from,
  status,
  additions,
  deletions,
}: ChangedFile): string {
  return oneLine(`${from ? `${from} -> ` : ""}${filename} ${status} +${additions} -${deletions}`);
}
