import { nodeCrypto } from "../base/crypto.ts";
import { Budget } from "../define/budget.ts";

/** Tag characters and direction overrides: a model reads what they say, and a person does not see it. */
const HIDDEN = /[\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu;
/** No programming language uses this escape, so the escapes in source code are never mistaken for ours. */
const ESCAPE = /⟦U\+(202[A-E]|206[6-9]|E00[0-7][\dA-F])⟧/g;

const escape = (character: string) => `⟦U+${character.codePointAt(0)?.toString(16).toUpperCase()}⟧`;

export const visible = (text: string) => text.replace(HIDDEN, escape);

/** Escapes hidden characters and line breaks, so that a name or a title cannot start a line of its own. */
export const oneLine = (text: string) => visible(text).replace(/[\n\r\u0085\u2028\u2029]/g, escape);

export const hasEscapes = (text: string) => text.search(ESCAPE) >= 0;

/** Reverses the escapes that were added when `original` was shown, so that editing the text loses no character. */
export function restore(text: string, original: string | null | undefined): string {
  const shown = new Map(
    [...new Set(original?.match(HIDDEN))].map((character) => [escape(character), character]),
  );
  for (const found of shown.keys()) if (original?.includes(found)) shown.delete(found);
  return text.replace(ESCAPE, (found) => shown.get(found) ?? found);
}

/** Reverses the escapes in a path that the model has copied from a listing. */
export const unescaped = (path: string) =>
  path.replace(ESCAPE, (_, code: string) => String.fromCodePoint(Number.parseInt(code, 16)));

/** Puts text in a code fence that the text cannot close. Pass it through `visible` first. */
export function fenced(text: string): string {
  let longest = 2;
  for (const [run] of text.matchAll(/`{3,}/g)) longest = Math.max(longest, run.length);
  // After a very long run of backticks, use the text's own digest, which is short and cannot occur in the text.
  const fence =
    longest < 20
      ? "`".repeat(longest + 1)
      : `\`\`\`${nodeCrypto().createHash("sha256").update(text).digest("hex").slice(0, 20)}`;
  return `${fence}\n${text}${text.endsWith("\n") ? "" : "\n"}${fence}`;
}

/** Fences other people's text under a label. Long text is split into labelled pieces that fit any host's result. */
export function* quoted(
  label: string,
  text: string | null | undefined,
  pieceBytes = 8000,
): Generator<string> {
  if (!text) yield `${label}: (no text)`;
  for (let rest = visible(text ?? ""), first = true; rest; first = false) {
    const piece = new Budget(pieceBytes, pieceBytes / 2, Math.ceil(pieceBytes / 8)).fit(
      rest.slice(0, pieceBytes + 2),
    );
    yield `${label}${first ? "" : ", continued"}:\n${fenced(piece)}`;
    rest = rest.slice(piece.length);
  }
}
