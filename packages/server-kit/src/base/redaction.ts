import { isObject } from "./is-object.ts";

const REDACTED = "[secret]";
/** A token that was cut in two is recognised by this many characters at its start or its end. */
const END_LENGTH = 16;
const LONG_TOKEN = /^[\w.~+/=-]{24,}$/;
const TOKEN_CHARACTER = /[\w.~+/=-]/;

/** The strings that reveal one secret. */
interface Pattern {
  spellings: string[];
  /** Set only for a long token, so that a fragment of the token is also detected. */
  ends: { head: string; tail: string; length: number } | undefined;
  /** A quick test: text that contains none of these needs no redaction. */
  markers: string[];
}

/** Replaces secrets with `[secret]`. `secrets` may change while it is in use. */
export class Redactor {
  readonly #secrets: Iterable<string>;
  readonly #minLength: number;
  #patterns = new Map<string, Pattern>();

  constructor(secrets: Iterable<string>, minLength = 1) {
    this.#secrets = secrets;
    this.#minLength = minLength;
  }

  readonly text = (text: string): string => redact(text, this.#foundIn(text));

  /** Redacts the strings, keys and numbers of any JSON value. */
  data<Value>(value: Value): Value {
    return this.within(value, mapData);
  }

  /** Redacts the strings that `map` visits in `value`. Returns `value` itself if none contains a secret. */
  within<Value>(value: Value, map: (value: unknown, change: (text: string) => string) => unknown): Value {
    if (this.#current().length === 0) return value;
    // One search of all the text is much cheaper than a search of each string.
    let all = "";
    map(value, (text) => {
      if (text.length >= this.#minLength) all += `${text}\0`;
      return text;
    });
    const found = this.#foundIn(all);
    return found.length === 0 ? value : (map(value, (text) => redact(text, found)) as Value);
  }

  /** Moves a cut at `end` to before any secret that it would split, since neither half could then be recognised. */
  readonly safeCut = (text: string, end: number): number => {
    for (const spelling of this.#current().flatMap(({ spellings }) => spellings)) {
      const from = Math.max(0, end - spelling.length + 1);
      const at = text.slice(from, end + spelling.length - 1).indexOf(spelling);
      // A cut at the very start would keep a paged read from ever advancing.
      if (at >= 0 && from + at > 0 && from + at < end) end = from + at;
    }
    return end;
  };

  #foundIn(text: string): Pattern[] {
    return this.#current().filter(({ markers }) => markers.some((sign) => text.includes(sign)));
  }

  #current(): Pattern[] {
    const patterns: Pattern[] = [];
    for (const secret of this.#secrets) {
      if (secret.length < this.#minLength) continue;
      if (!this.#patterns.has(secret)) this.#patterns.set(secret, patternOf(secret));
      patterns.push(this.#patterns.get(secret) as Pattern);
    }
    if (this.#patterns.size > 2 * patterns.length) this.#patterns = new Map();
    return patterns;
  }
}

/** Applies `change` to each string, key and number of a JSON value. */
export function mapData(given: unknown, change: (text: string) => string): unknown {
  const value: unknown =
    (given as { toJSON?: unknown })?.toJSON instanceof Function ? (given as Date).toJSON() : given;
  if (typeof value === "string") return change(value);
  if (typeof value === "number") {
    const changed = change(String(value));
    return changed === String(value) ? value : changed;
  }
  if (Array.isArray(value)) return value.map((item) => mapData(item, change));
  if (!isObject(value)) return value;
  const entries = new Map<string, unknown>();
  for (const [key, item] of Object.entries(value)) {
    // Two keys that become equal when redacted must both be kept.
    let name = change(key);
    for (let count = 2; entries.has(name); count++) name = `${change(key)} ${count}`;
    entries.set(name, mapData(item, change));
  }
  return Object.fromEntries(entries);
}

function redact(text: string, patterns: Pattern[]): string {
  // Replace the longest first, since one secret may contain another.
  const spellings = patterns.flatMap((each) => each.spellings).sort((a, b) => b.length - a.length);
  let clean = spellings.reduce((result, spelling) => result.replaceAll(spelling, REDACTED), text);
  for (const { ends } of patterns) {
    if (!ends) continue;
    clean = redactRuns(redactRuns(clean, ends.head, 0, ends.length), ends.tail, ends.length, 0);
  }
  return clean;
}

/**
 * Redacts `part` and up to `before` and `after` token characters around it, whether or not they match the
 * secret. If redaction stopped where the match ends, a caller could learn the secret one character at a time,
 * by having guesses echoed.
 */
function redactRuns(text: string, part: string, before: number, after: number): string {
  let [clean, done] = ["", 0];
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, done)) {
    let [start, end] = [at, at + part.length];
    while (start > Math.max(done, at - before) && TOKEN_CHARACTER.test(text.charAt(start - 1))) start--;
    while (end < at + after && TOKEN_CHARACTER.test(text.charAt(end))) end++;
    clean += text.slice(done, start) + REDACTED;
    done = end;
  }
  return clean + text.slice(done);
}

function patternOf(secret: string): Pattern {
  // A multi-line key may be shown a few lines at a time, or with line numbers, so each line counts as a secret.
  const lines = secret.split(/\r?\n/).filter((line) => LONG_TOKEN.test(line));
  const spellings = [...new Set([...spellingsOf(secret), ...lines])];
  if (!LONG_TOKEN.test(secret)) return { spellings, ends: undefined, markers: spellings };
  const [head, tail] = [secret.slice(0, END_LENGTH), secret.slice(-END_LENGTH)];
  const markers = [head, tail, ...spellings.filter((each) => each !== secret)];
  return { spellings, ends: { head, tail, length: secret.length }, markers };
}

/** The forms that a secret takes in JSON from common encoders (nested up to three deep), and in a URL, SQL or CSV. */
function spellingsOf(secret: string): string[] {
  const inJson = (text: string) => JSON.stringify(text).slice(1, -1);
  const escaped = (text: string, characters: RegExp) =>
    text.replace(characters, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const json = inJson(secret);
  const ascii = escaped(json, /[^ -~]/g);
  const once = [
    json,
    ascii,
    escaped(json, /[<>&]/g),
    json.replaceAll("/", "\\/"),
    ascii.replaceAll("/", "\\/"),
  ];
  const quoted = [secret.replaceAll("'", "''"), secret.replaceAll('"', '""')];
  const inUrl = [encodeURIComponent, encodeURI].map((encode) => encode(secret.toWellFormed()));
  return [secret, ...once, ...once.map(inJson), inJson(inJson(json)), ...quoted, ...inUrl];
}
