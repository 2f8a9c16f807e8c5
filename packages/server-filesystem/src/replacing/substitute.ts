import { ToolError } from "@plugboard/server-kit";
import { type Query, ripgrep } from "../searching/ripgrep.ts";

const [LF, CR] = [10, 13];
/** The same limit as for an edit. */
const MAX_REPLACEMENTS = 1_000_000;
/** ripgrep reports all the matches of a line in one record of JSON, which has to fit in memory. */
const MAX_RECORD_CHARS = 200_000_000;
const MAX_GROWTH_BYTES = 256 * 1024 * 1024;

/** A file's text as UTF-8, with the line endings that it is stored with. */
export interface Source {
  bytes: Buffer;
  /** "\r" for a file that has no other line ending, and otherwise "\n". */
  newline: string;
}

/** The bytes from `start` to `end` of a source become `text`. */
export interface Substitution {
  start: number;
  end: number;
  text: string;
}

interface MatchRecord {
  data: {
    absolute_offset: number;
    submatches: { start: number; end: number; match: { text?: string }; replacement: { text?: string } }[];
  };
}

/**
 * Finds the substitutions for each of `sources`, in one run of ripgrep. So a pattern means exactly what it means in a
 * search, and takes linear time. `template` comes from `templateOf`.
 */
export async function findSubstitutions(
  query: Query,
  template: string,
  sources: readonly Source[],
  signal: AbortSignal,
): Promise<Substitution[][]> {
  const found = sources.map((): Substitution[] => []);
  if (sources.length === 0) return found;
  const input = sources.map(asLines);
  const args = ["--json", "--text", `--replace=${template}`, "-"];
  let [index, offset, count, growth] = [0, 0, 0, 0];
  for await (const record of recordsOf(ripgrep({ ...query, encoding: "none" }, args, { signal, input }))) {
    const { absolute_offset: line, submatches } = record.data;
    while (line >= offset + (input[index] as Buffer).length) offset += (input[index++] as Buffer).length;
    const { bytes, newline } = sources[index] as Source;
    for (const { match, replacement, ...span } of submatches) {
      const [start, end] = [line - offset + span.start, line - offset + span.end];
      const isInsideCharacter = ((bytes[start] ?? 0) & 0xc0) === 0x80;
      // An empty match can fall between the bytes of a character or of a CRLF.
      if (start === end && (isInsideCharacter || (bytes[start] === LF && bytes[start - 1] === CR))) continue;
      if (match.text === undefined || replacement.text === undefined)
        throw new ToolError("The pattern matches a part of a character. Leave out (?-u).");
      if (match.text === replacement.text) continue;
      const isMultiline = replacement.text.includes("\n");
      const text = isMultiline
        ? replacement.text.replaceAll("\n", endingAt(bytes, end, newline))
        : replacement.text;
      found[index]?.push({ start, end, text });
      if (++count > MAX_REPLACEMENTS || (growth += text.length) > MAX_GROWTH_BYTES) throw tooMany();
    }
  }
  return found;
}

/** Applies `substitutions`, which are in order, to `bytes`. */
export function substitute(bytes: Buffer, substitutions: readonly Substitution[]): string {
  let [text, from] = ["", 0];
  for (const { start, end, text: inserted } of substitutions) {
    text += bytes.toString("utf8", from, start) + inserted;
    from = end;
  }
  return text + bytes.toString("utf8", from);
}

/** The source as whole lines that ripgrep understands. Every byte keeps its offset. */
function asLines({ bytes, newline }: Source): Buffer {
  const lines = newline === "\r" ? Buffer.from(bytes.map((byte) => (byte === CR ? LF : byte))) : bytes;
  return lines.length === 0 || lines.at(-1) === LF ? lines : Buffer.concat([lines, Buffer.of(LF)]);
}

/** The ending of the line at `offset`. A last line without one takes that of the line before. */
function endingAt(bytes: Buffer, offset: number, newline: string): string {
  if (newline === "\r") return newline;
  const next = bytes.indexOf(LF, offset);
  return bytes[(next === -1 ? bytes.lastIndexOf(LF) : next) - 1] === CR ? "\r\n" : "\n";
}

async function* recordsOf(output: AsyncIterable<string>): AsyncGenerator<MatchRecord> {
  let partial = "";
  for await (const piece of output) {
    const lines = piece.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() as string;
    if (partial.length > MAX_RECORD_CHARS) throw tooMany();
    for (const line of lines.filter((each) => each.startsWith('{"type":"match"')))
      yield JSON.parse(Buffer.from(line, "latin1").toString()) as MatchRecord;
  }
}

const tooMany = () =>
  new ToolError(
    `Nothing was changed. That is more than ${MAX_REPLACEMENTS} replacements, or 256 MB of new text, at once. Narrow the pattern or select fewer files.`,
  );
