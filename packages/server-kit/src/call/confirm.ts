import * as z from "zod";
import type { Ask } from "../define/context.ts";

/** Asks the person to tick a box that says `label`. Anything but a tick is `refused`, if they could be asked at all. */
export async function confirm(
  ask: Ask,
  question: string,
  label: string,
): Promise<"agreed" | "refused" | "unavailable"> {
  const answer = await ask.form(question, z.object({ confirm: z.boolean().describe(label) }));
  if (answer.status === "unavailable") return "unavailable";
  return answer.status === "accepted" && answer.value.confirm ? "agreed" : "refused";
}
