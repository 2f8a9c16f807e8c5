/** A piece of text as pdf.js gives it. `transform` ends with its x and y. */
export interface Piece {
  str: string;
  transform: number[];
  width: number;
  height: number;
  hasEOL: boolean;
}

interface Line {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
}

const LIST_ITEM = /^([•◦▪‣·*–-]|\(?(\d+(\.\d+)*|[a-z]|[ivx]+)[.)])\s/;
/** A shorter line is assumed to end in a deliberate line break, and not to have wrapped. */
const LEAST_WRAPPED_CHARS = 25;
const NO_SPACES = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}、。]/u;

/** A page's text. Lines that the layout wrapped are joined again, so that a search finds a phrase that spans two. */
export function pageText(pieces: readonly Piece[]): string {
  const blocks: Line[][] = [];
  for (const line of linesOf(pieces)) {
    const block = blocks.at(-1);
    const above = block?.at(-1);
    if (block && above && follows(above, line)) block.push(line);
    else blocks.push([line]);
  }
  const words = new Set(blocks.flat().flatMap(({ text }) => text.toLowerCase().match(/[\p{L}-]+/gu) ?? []));
  return blocks.map((block) => unwrapped(block, words)).join("\n");
}

/** Groups pieces into lines. A tab stands for a wide gap, as between the cells of a table. */
function linesOf(pieces: readonly Piece[]): Line[] {
  const lines: Line[] = [];
  let line: Line | undefined;
  for (const { str, transform, width, height: size, hasEOL } of pieces) {
    const [, tilt = 0, , , x = 0, y = 0] = transform;
    if (str.trim() !== "") {
      const isLevel = Math.abs(tilt) < 0.01;
      if (line && isLevel && Math.abs(y - line.y) > Math.max(size, line.size) * 0.7) line = undefined;
      if (line) {
        const gap = isLevel ? x - line.right : 0;
        const isApart = gap > size * 0.2 || x + width < line.left;
        line.text =
          gap > size * 1.5 ? `${line.text.trimEnd()}\t` : isApart ? `${line.text.trimEnd()} ` : line.text;
        line.text += str;
        line.right = x + width;
      } else lines.push((line = { text: str, left: x, right: x + width, y, size }));
    } else if (line && str) line.text += " ";
    if (hasEOL) line = undefined;
  }
  return lines.map((each) => ({ ...each, text: each.text.trim() }));
}

function follows(above: Line, line: Line): boolean {
  const drop = above.y - line.y;
  return drop > 0 && drop < line.size * 2.5 && Math.abs(above.size - line.size) < line.size * 0.15;
}

function unwrapped(block: Line[], words: Set<string>): string {
  const margin = block.reduce((most, { right }) => Math.max(most, right), -Infinity);
  const parts = block.map((line, index) => {
    const next = block[index + 1];
    if (!next) return line.text;
    const [word = ""] = next.text.split(/\s/, 1);
    const needed = ((next.right - next.left) * (word.length + 4)) / next.text.length;
    const isFull = line.text.length >= LEAST_WRAPPED_CHARS && line.right + needed > margin;
    const start = /[\p{L}-]*\p{L}(?=[-\u00AD\u2010]$)/u.exec(line.text.slice(-60))?.[0];
    const end = /^\p{Ll}+/u.exec(word)?.[0];
    const isTable = line.text.includes("\t", 8) || next.text.includes("\t");
    if (start && end && !isTable)
      return isCompound(start.toLowerCase(), end, words) ? line.text : line.text.slice(0, -1);
    if (!isFull || isTable || LIST_ITEM.test(next.text) || /[.!?:;{}]$/.test(line.text))
      return `${line.text}\n`;
    return NO_SPACES.test(line.text.slice(-1)) || /\S-$/.test(line.text) ? line.text : `${line.text} `;
  });
  return parts.join("");
}

/** Whether a hyphen at the end of a line belongs to the word, as in "well-known". The rest of the page is the only evidence. */
function isCompound(start: string, end: string, words: Set<string>): boolean {
  if (words.has(start + end)) return false;
  return start.includes("-") || words.has(`${start}-${end}`) || (start.length > 3 && words.has(start));
}
