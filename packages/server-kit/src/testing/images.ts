import { crc32, deflateSync } from "node:zlib";

/** Creates a valid RGB PNG. `pixels` has three bytes per pixel, and defaults to black. */
export function png(width = 1, height = 1, pixels: Buffer = Buffer.alloc(width * height * 3)): Buffer {
  const number = (value: number) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  function chunk(type: string, ...content: Buffer[]): Buffer[] {
    const body = Buffer.concat([Buffer.from(type), ...content]);
    return [number(body.length - 4), body, number(crc32(body))];
  }
  // Each row starts with a filter-type byte.
  const rows = Array.from({ length: height }, (_, y) => [
    Buffer.of(0),
    pixels.subarray(y * width * 3, (y + 1) * width * 3),
  ]);
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    ...chunk("IHDR", number(width), number(height), Buffer.of(8, 2, 0, 0, 0)),
    ...chunk("IDAT", deflateSync(Buffer.concat(rows.flat()), { level: 1 })),
    ...chunk("IEND"),
  ]);
}
