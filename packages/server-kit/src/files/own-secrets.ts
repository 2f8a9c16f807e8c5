import type { OpenFile } from "./open-file.ts";
import { isSettled } from "./timestamps.ts";

/** A shorter secret, such as "test", also occurs by chance. */
const MIN_LENGTH = 8;
const CHUNK_BYTES = 1024 * 1024;
const MAX_REMEMBERED = 1000;

interface Needles {
  /** The secrets that these byte patterns were built from. */
  secrets: string;
  narrow: Buffer[];
  /** The UTF-16 and UTF-32 forms. They are searched for only in data that contains a zero byte. */
  wide: Buffer[];
  longest: number;
  /** Cached results for large files, by inode, size and timestamps. */
  answers: Map<string, boolean>;
}

/**
 * Detects the server's own tokens in a file. Redacting results is not enough, because a file can be read in
 * small parts.
 */
export class OwnSecrets {
  readonly #secrets: Iterable<string>;
  #needles: Needles | undefined;

  /** `secrets` is read at each use, since a hosted server learns its callers' tokens as it runs. */
  constructor(secrets: Iterable<string>) {
    this.#secrets = secrets;
  }

  async areIn(file: OpenFile, signal: AbortSignal): Promise<boolean> {
    const secrets = [...this.#secrets].filter((secret) => secret.length >= MIN_LENGTH);
    if (secrets.length === 0) return false;
    if (this.#needles?.secrets !== secrets.join("\0")) this.#needles = needlesOf(secrets);
    const needles = this.#needles;
    if (file.size <= file.head.length) return containsSecret(file.head, needles);

    const { dev, ino, mtimeMs, ctimeMs } = file.stats;
    const stamp = [dev, ino, file.size, mtimeMs, ctimeMs].join();
    const settled = isSettled(file.stats);
    const found = needles.answers.get(stamp) ?? (await scan(file, needles, signal));
    if (needles.answers.size >= MAX_REMEMBERED) needles.answers.clear();
    if (settled) needles.answers.set(stamp, found);
    return found;
  }
}

function needlesOf(secrets: string[]): Needles {
  const spellings = secrets.flatMap((secret) => {
    const inJson = JSON.stringify(secret).slice(1, -1);
    return [secret, inJson, inJson.replaceAll("/", "\\/"), encodeURIComponent(secret.toWellFormed())];
  });
  const texts = [...new Set(spellings)];
  const narrow = texts.flatMap((text) =>
    Buffer.byteLength(text) === text.length
      ? [Buffer.from(text)]
      : [Buffer.from(text), Buffer.from(text, "latin1")],
  );
  // Without its trailing zero byte, the little-endian form also matches big-endian text.
  const wide = texts.flatMap((text) =>
    [text, text.split("").join("\0")].map((spaced) => Buffer.from(spaced, "utf16le").subarray(0, -1)),
  );
  const longest = Math.max(...wide.map(({ length }) => length));
  return { secrets: secrets.join("\0"), narrow, wide, longest, answers: new Map() };
}

function containsSecret(bytes: Buffer, { narrow, wide }: Needles): boolean {
  const has = (needle: Buffer) => bytes.includes(needle);
  return narrow.some(has) || (bytes.includes(0) && wide.some(has));
}

/** Searches a large file in overlapping chunks, so that a secret that spans two chunks is found. */
async function scan(file: OpenFile, needles: Needles, signal: AbortSignal): Promise<boolean> {
  const buffer = Buffer.allocUnsafe(Math.min(file.size, CHUNK_BYTES + needles.longest));
  for (let start = 0; start < file.size; start += CHUNK_BYTES) {
    signal.throwIfAborted();
    if (containsSecret(await file.read(start, buffer.length, buffer), needles)) return true;
  }
  return false;
}
