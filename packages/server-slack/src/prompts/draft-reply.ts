import * as z from "zod";
import { definePrompt } from "../services.ts";
import { CAUTION } from "./caution.ts";

export const draftReply = definePrompt({
  name: "draft_reply",
  title: "Draft a reply",
  description: "Draft a reply to a message.",
  follows: "slack_read",
  input: z.object({ permalink: z.string(), point: z.string().optional().describe("What you want to say") }),
  get: ({ permalink, point }) =>
    `Call slack_read with ${JSON.stringify({ target: permalink })}, and draft my reply in the thread's language and tone. ${point ? `My point: ${point}` : "Answer what is asked of me, and mark what you do not know."}\nShow me the draft. Only when I agree, send it with slack_send to that permalink.\n\n${CAUTION}`,
});
