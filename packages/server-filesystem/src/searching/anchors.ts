import { ToolError } from "@plugboard/server-kit";
import type { Query } from "./ripgrep.ts";

/**
 * Refuses the anchors for the start and end of a file. ripgrep applies them to whatever part of its input it holds,
 * so they would match at other lines, and at different lines in a search and in a replacement.
 */
export function refuseFileAnchors({ pattern, literal }: Query): void {
  const tokens = literal ? [] : (pattern.match(/\\.|\(\?[a-zA-Z]*-[a-zA-Z]*[:)]/gs) ?? []);
  const anchor = tokens.find((token) => /^\\[Az]$|^\(.*-.*m/.test(token));
  if (anchor)
    throw new ToolError(
      `A pattern matches within one line, so ${anchor} is not supported. Use ^ and $ for the ends of a line. For the start or end of a file, use read_text_file with head or tail, and edit_file.`,
    );
}
