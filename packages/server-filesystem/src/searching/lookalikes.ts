import { asSeen } from "@plugboard/server-kit";
import type { Query } from "./ripgrep.ts";

const MAX_PATTERN_CHARS = 1000;
/** An escape, a class, a count or a group's name, none of which is text to match, or else one character. */
const TOKEN = /\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]])*\]|\{[^}]*\}|\(\?P?<[^>]*>|./gsu;

export const regexOf = ({ pattern, literal }: Query) =>
  literal ? pattern.replace(/[\\.+*?()|[\]{}^$]/g, "\\$&") : pattern;

/**
 * A regex for all text that looks like what `query` matches: with any kind of space for a space, and with accents
 * composed or not. It is undefined if that is no more than `query` itself matches.
 */
export function lookalikeRegex(query: Query): string | undefined {
  const regex = regexOf(query);
  // A pattern without a word is a search for those very characters. The flags u and x change what a space means.
  const words = regex.replace(/\\./g, "");
  if (regex.length > MAX_PATTERN_CHARS || !/[\p{L}\p{N}]/u.test(words) || /\(\?[a-zA-Z-]*[ux]/.test(regex)) {
    return undefined;
  }
  const widened = regex.normalize("NFC").replace(TOKEN, (token) => {
    if (/^[\\[{(]/.test(token)) return token;
    const [seen, apart] = [asSeen(token), token.normalize("NFD")];
    if (seen === " ") return String.raw`\p{Zs}`;
    if (seen === "") return `(?:${escaped(token)}?)`;
    return apart === token ? token : `(?:${token}|${escaped(apart)})`;
  });
  return widened === regex ? undefined : widened;
}

const escaped = (text: string) =>
  text.replace(/[^\0-\x7f]/gu, (char) => `\\x{${(char.codePointAt(0) as number).toString(16)}}`);
