import { createContext, Script } from "node:vm";
import picomatch from "picomatch";
import { quote } from "../call/nearest.ts";
import { ToolError } from "../define/errors.ts";

const MATCH_TIMEOUT_MS = 250;

/** Tests a relative path, written with `/`. */
export type Glob = (path: string) => boolean;

/**
 * As in `.gitignore`, a pattern with no slash matches a name at any depth, and one with a slash
 * matches from the top. Letter case and Unicode normal form make no difference.
 */
export function compileGlob(pattern: string): Glob {
  const clean = pattern.normalize("NFC").replace(/(?<=.)\/+$/, "");
  const byName = !clean.includes("/");
  const glob = clean.replace(/^(\.\/)+/, "");
  if (glob === "") throw new ToolError(`The pattern ${quote(pattern)} can match nothing.`);
  // Outside an extglob such as @(a|b), parentheses are part of a name, as in app/(auth).
  const escaped = /[?*+@!]\(/.test(glob) ? glob : glob.replace(/(?<!\\)[()|]/g, "\\$&");
  const regex = picomatch.makeRe(escaped, { dot: true, nonegate: true, flags: "is", windows: false });
  const test = canBacktrack(glob) ? withTimeout(regex, pattern) : (text: string) => regex.test(text);
  return (path) => {
    const subject = (byName ? path.slice(path.lastIndexOf("/") + 1) : path).normalize("NFC");
    return subject === glob || test(subject);
  };
}

/** Each further wildcard multiplies the time that a near miss takes. */
function canBacktrack(glob: string): boolean {
  const stars = glob.match(/\*+/g) ?? [];
  const deep = stars.filter((run) => run.length > 1).length;
  return deep > 2 || stars.length - deep > 3 || /[?*+@!]\(|[\]}]\+/.test(glob) || glob.split("{").length > 5;
}

/** Only a script's timeout can stop a regular expression that is running. */
function withTimeout(regex: RegExp, pattern: string): (text: string) => boolean {
  const script = new Script("regex.test(text)");
  const context = createContext({ regex, text: "" });
  return (text) => {
    context.text = text;
    try {
      return script.runInContext(context, { timeout: MATCH_TIMEOUT_MS }) as boolean;
    } catch {
      throw new ToolError(`The pattern ${quote(pattern)} takes too long to match. Use fewer wildcards.`);
    }
  };
}
