/** V8 skips ahead by this much of a pattern. With a longer one, it may compare all of it at every place. */
const NATIVE_CHARS = 250;

/** The first `most` places of `wanted` in `text`, in linear time however much the two repeat themselves. */
export function findAll(text: string, wanted: string, overlapping: boolean, most: number): number[] {
  // Knuth-Morris-Pratt, which leaves the stretches between near matches to `indexOf`.
  const borders = new Int32Array(wanted.length + 1);
  function extend(matched: number, unit: number): number {
    while (matched > 0 && wanted.charCodeAt(matched) !== unit) matched = borders[matched] as number;
    return wanted.charCodeAt(matched) === unit ? matched + 1 : 0;
  }
  for (let at = 1; at < wanted.length; at++)
    borders[at + 1] = extend(borders[at] as number, wanted.charCodeAt(at));

  const head = wanted.slice(0, NATIVE_CHARS);
  const places: number[] = [];
  for (let end = 0, matched = 0; end < text.length && places.length < most; ) {
    if (matched > 0) matched = extend(matched, text.charCodeAt(end++));
    else {
      const at = text.indexOf(head, end);
      if (at === -1) break;
      [end, matched] = [at + head.length, head.length];
    }
    if (matched < wanted.length) continue;
    places.push(end - matched);
    matched = overlapping ? (borders[matched] as number) : 0;
  }
  return places;
}
