import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import type { ListedTool } from "./session.ts";

export type Side = "ours" | "peer";

export const count = (number: number) => number.toLocaleString("en-US");

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Takes turns, and changes who goes first, so that a busy moment costs all sides alike. */
export async function inTurns<Name extends string>(
  rounds: number,
  sides: readonly Name[],
  sample: (side: Name) => Promise<number>,
): Promise<Record<Name, number[]>> {
  const samples = new Map(sides.map((side) => [side, [] as number[]]));
  for (let round = 0; round < rounds; round++) {
    const first = round % sides.length;
    for (const side of [...sides.slice(first), ...sides.slice(0, first)])
      samples.get(side)?.push(await sample(side));
  }
  return Object.fromEntries(samples) as Record<Name, number[]>;
}

export const interleave = (rounds: number, sample: (side: Side) => Promise<number>) =>
  inTurns<Side>(rounds, ["ours", "peer"], sample);

export function toolListTokens(tools: readonly ListedTool[]): number {
  return countTokens(
    JSON.stringify(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))),
  );
}

export function quantile(samples: readonly number[], fraction: number): number {
  return samples.toSorted((a, b) => a - b)[Math.round((samples.length - 1) * fraction)] as number;
}
