import { asResource, type Context } from "@plugboard/server-kit";
import { type Reading, read } from "../reading/read.ts";
import type { Services } from "../services.ts";

/** What `slack_read` gives for `reading`. */
export async function transcript(reading: Reading, context: Context<Services>) {
  return asResource(await read(await context.workspace.open(context), reading), "slack_read", reading);
}
