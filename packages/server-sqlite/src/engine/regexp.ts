import { ToolError } from "@plugboard/server-kit";
import type { SqlValue } from "../sql/values.ts";

/** SQLite has the REGEXP operator and leaves its function to the program, as its own shell has one. */
export function regexp() {
  let last: { source: string; pattern: RegExp } | undefined;
  return (source: SqlValue, text: SqlValue) => {
    if (source === null || text === null) return null;
    try {
      if (last?.source !== source) last = { source: String(source), pattern: compilePattern(String(source)) };
    } catch (error) {
      throw new ToolError(`REGEXP takes JavaScript's syntax. ${(error as Error).message}.`);
    }
    return BigInt(last?.pattern.test(String(text)) ?? false);
  };
}

/** Unicode mode has classes such as \p{L}, but refuses a needless escape such as \-. */
function compilePattern(source: string): RegExp {
  return new RegExp(source, /\\[^\w^$\\.*+?()[\]{}|/]/.test(source) ? "" : "u");
}
