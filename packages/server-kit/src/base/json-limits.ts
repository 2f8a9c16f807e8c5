import { limits } from "./limits.ts";

const [QUOTE, BACKSLASH, COLON, COMMA] = [0x22, 0x5c, 0x3a, 0x2c];

/** Checks JSON text against the message limits without parsing it. Returns the error message if it exceeds one. */
export function excess(bytes: Buffer): string | undefined {
  const { messageDepth, messageKeys, messageValues } = limits;
  let [depth, keys, values] = [0, 0, 1];
  let inString = false;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) inString = !inString;
    else if (inString) at += byte === BACKSLASH ? 1 : 0;
    else if (byte === COLON) keys++;
    else if (byte === COMMA) values++;
    else if (byte === 0x5d || byte === 0x7d) depth--;
    else if (byte === 0x5b || byte === 0x7b) {
      if (++depth > messageDepth) return `Message nested too deeply: the limit is ${messageDepth} levels.`;
      // The first member has no comma before it. A closing bracket's character code is its opening bracket's plus 2.
      if (bytes[at + 1] !== byte + 2) values++;
    }
  }
  if (keys <= messageKeys && values <= messageValues) return undefined;
  return `Message too large: the limit is ${messageKeys} keys and ${messageValues} values.`;
}
