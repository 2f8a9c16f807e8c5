import * as z from "zod";
import { completeChannel } from "../directory/complete.ts";
import { definePrompt } from "../services.ts";
import { CAUTION } from "./caution.ts";

export const summarise = definePrompt({
  name: "summarise_channel",
  title: "Summarise a channel",
  description: "Summarise what was said in a channel.",
  follows: "slack_read",
  input: z.object({
    channel: z.string(),
    since: z.string().optional().describe("Such as yesterday or 3d. By default 7d"),
  }),
  complete: { channel: completeChannel },
  get: ({ channel, since }) =>
    `Call slack_read with ${JSON.stringify({ target: channel, since: since || "7d" })}, and follow its notes to the older messages and the threads that matter. Then tell me what was decided, what is still open and who waits on whom, with the day and the people for each. Say what you did not read. Post nothing.\n\n${CAUTION}`,
});
