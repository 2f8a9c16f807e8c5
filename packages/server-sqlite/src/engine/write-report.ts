import { counted, joined } from "@plugboard/server-kit";
import { type JsonValue, toJson } from "../sql/values.ts";
import type { Effect } from "./effects.ts";
import { describeLosses } from "./losses.ts";
import { type Cell, cellNotes } from "./rows.ts";
import type { Loss } from "./session.ts";

interface Outcome {
  changes?: number | undefined;
  indirect_changes?: number | undefined;
  dropped_rows?: number | undefined;
  last_insert_rowid?: JsonValue | undefined;
  columns?: string[] | undefined;
  rows?: Cell[][] | undefined;
}

export interface WriteReport extends Outcome {
  committed: boolean;
  changes: number;
  /** For a script. One statement's outcome stands in the report itself. */
  statements?: (Outcome & { statement: number; verb: string; rolled_back?: true | undefined })[];
  note?: string;
}

const STATEMENTS_LISTED = 20;

export function writeReport(
  effects: readonly Effect[],
  { dryRun, losses, temporary }: { dryRun: boolean; losses: readonly Loss[]; temporary: boolean },
): WriteReport {
  const standing = effects.filter(({ undone }) => !undone);
  const sum = (count: (effect: Effect) => number | undefined) =>
    standing.reduce((total, effect) => total + (count(effect) ?? 0), 0);
  const totals = {
    changes: sum((each) => each.changes),
    indirect_changes: sum((each) => each.indirect) || undefined,
  };
  // Those that returned rows come first for a place, then the earliest.
  const shown = effects
    .toSorted((a, b) => Number(!a.returned?.rows.length) - Number(!b.returned?.rows.length))
    .slice(0, STATEMENTS_LISTED)
    .sort((a, b) => a.number - b.number);

  const note = joined([
    dryRun && "Dry run: everything was rolled back.",
    dryRun &&
      losses.length > 0 &&
      `A real run has to be confirmed, as it would ${describeLosses(losses, 2)}.`,
    shown.length < effects.length &&
      `${counted(effects.length, "statement")} ran, and ${shown.length} are listed.`,
    shown.some(({ returned }) => returned?.more) &&
      "Not all of the returned rows are shown. Read them with read_query: do not repeat the write.",
    ...cellNotes(shown.flatMap(({ returned }) => returned?.rows ?? [])),
    temporary && "What is temporary ends with this call.",
  ]);

  const [only] = effects.length === 1 ? standing : [];
  const statements = shown.map((effect) => ({
    statement: effect.number,
    verb: effect.verb,
    ...outcome(effect),
    rolled_back: effect.undone || undefined,
  }));
  return { committed: !dryRun, ...(only ? outcome(only) : { statements }), ...totals, ...(note && { note }) };
}

function outcome({ changes, indirect, subject, dropped, rowid, returned }: Effect): Outcome {
  return {
    changes,
    indirect_changes: indirect || undefined,
    dropped_rows: subject?.action === "drop" && dropped !== "unknown" ? dropped : undefined,
    last_insert_rowid: rowid === undefined ? undefined : toJson(rowid),
    columns: returned?.columns,
    rows: returned?.rows,
  };
}
