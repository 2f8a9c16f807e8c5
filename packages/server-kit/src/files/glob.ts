import { createContext, Script } from "node:vm";
import picomatch from "picomatch";
import { asSeen } from "../base/invisible.ts";
import { quote } from "../base/nearest.ts";
import { ToolError } from "../base/errors.ts";

const TIMEOUT_MS = 1000;
/** How many paths are matched under one timeout. Setting a timeout costs as much as a hundred matches. */
const BATCH = 500;
const MAX_RANGE = 1000;

/** A compiled glob. It takes relative paths, written with `/`, and returns whether each one matches. */
export type Glob = (paths: readonly string[]) => boolean[];

/**
 * Compiles a glob. As in `.gitignore`, a pattern without a slash matches a name at any depth, and a pattern
 * with a slash matches from the root. Letter case and invisible characters are ignored.
 */
export function compileGlob(pattern: string): Glob {
  const clean = asSeen(pattern).replace(/(?<=.)\/+$/, "");
  // "**/NAME" means the same as "NAME", and a name is quicker to match than a path. A second "**" can
  // reach into folders, so such a pattern is matched as a path.
  const name = /^(?:\*\*\/(?!.*\*\*))?([^/]*)$/.exec(clean)?.[1];
  const byName = name !== undefined;
  const glob = name ?? clean.replace(/^(\.\/)+/, "");
  if (/^\.?$/.test(glob)) throw new ToolError(`The pattern ${quote(pattern)} can match nothing.`);

  const options = { dot: true, nonegate: true, posix: true, flags: "is", windows: false, expandRange };
  // Brackets and parentheses are also common in names, as in app/(auth)/[user-id], so they match both literally
  // and as syntax.
  // As an extended glob, *(1)* would match every name, so "*(" is syntax only before alternatives or a class.
  const isExtended = /[?+@!]\(|\*\([^)]*[|[]/.test(glob);
  const special = isExtended ? glob : glob.replace(/(?<!\\)[()|]/g, "\\$&");
  const readings = new Set([special, glob.replace(/(?<!\\)[()|[\]]/g, "\\$&")]);
  const regexes = [...readings].map((reading) => picomatch.makeRe(reading, options));
  const matches = (path: string) => {
    const subject = asSeen(byName ? path.slice(path.lastIndexOf("/") + 1) : path);
    return subject === glob || regexes.some((regex) => regex.test(subject));
  };
  return canBacktrack(glob) ? withTimeout(matches, pattern) : (paths) => paths.map(matches);
}

/** Expands a numeric range. By default, picomatch reads {1..10} as the character class [1-10]. */
function expandRange(from: string, to: string): string {
  const count = Number(to) - Number(from) + 1;
  if (!(count > 0 && count <= MAX_RANGE)) return `[${from}-${to}]`;
  return `(?:${Array.from({ length: count }, (_, n) => String(Number(from) + n).padStart(from.length, "0")).join("|")})`;
}

/**
 * Whether a glob could be slow. Each additional wildcard or alternative multiplies the time that a near miss
 * takes.
 */
function canBacktrack(glob: string): boolean {
  const stars = glob.match(/\*+/g) ?? [];
  const deep = stars.filter((run) => run.length > 1).length;
  return (
    deep > 2 || stars.length - deep > 2 || /[?*+@!]\(|[\]}]\+|\.\./.test(glob) || glob.split(",").length > 6
  );
}

/** Matches inside a `vm` script, because only its timeout can interrupt a running regular expression. */
function withTimeout(matches: (path: string) => boolean, pattern: string): Glob {
  const script = new Script("run()");
  const context = createContext({});
  return (paths) => {
    const results: boolean[] = [];
    try {
      while (results.length < paths.length) {
        context.run = () => results.push(...paths.slice(results.length, results.length + BATCH).map(matches));
        script.runInContext(context, { timeout: TIMEOUT_MS });
      }
    } catch {
      throw new ToolError(`The pattern ${quote(pattern)} takes too long to match. Use fewer wildcards.`);
    }
    return results;
  };
}
