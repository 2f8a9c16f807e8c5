import type { Figure } from "./benchmark.ts";
import { ratioText, resultOf } from "./report.ts";

const [WIDTH, LABELS, ROW, TOP] = [820, 290, 24, 56];
const TICKS = [0.03, 0.1, 0.3, 1, 3, 10];

/** On a logarithmic scale, half the time and twice the time are equally far from a tie. */
const x = (ratio: number) => Math.round(LABELS + 60 + (Math.log10(ratio) + 1.6) * 165);

/** A bar from a tie to the ratio of each figure that has an aim, as SVG. */
export function chart(all: readonly Figure[]): string {
  const figures = all.filter(({ aim }) => aim !== undefined);
  const bottom = TOP + figures.length * ROW;
  const axis = TICKS.flatMap((tick) => [
    `<path d="M${x(tick)} ${TOP}V${bottom}" stroke="${tick === 1 ? "#555" : "#ddd"}"/>`,
    `<text x="${x(tick)}" y="${TOP - 8}" text-anchor="middle">${tick}×</text>`,
  ]);
  const bars = figures.flatMap((figure, index) => {
    const [ratio, y] = [resultOf(figure), TOP + (index + 0.5) * ROW];
    return [
      `<text x="${LABELS}" y="${y + 4}" text-anchor="end">${figure.name}</text>`,
      `<text x="${LABELS + 54}" y="${y + 4}" text-anchor="end" font-weight="bold">${ratioText(ratio)}</text>`,
      `<path d="M${x(1)} ${y}H${x(ratio)}" stroke-width="14" stroke="${ratio <= 1 ? "#4c8fd1" : "#e08a3c"}"/>`,
      `<path d="M${x(figure.aim ?? 1)} ${y - 10}v20" stroke-width="2" stroke="#000"/>`,
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 12}" font-family="sans-serif" font-size="13">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    `<text x="${WIDTH / 2}" y="22" text-anchor="middle">Ours as a multiple of the other side. Left is better, and the black mark is the aim.</text>`,
    ...axis,
    ...bars,
    "</svg>\n",
  ].join("\n");
}
