import { ToolError } from "@plugboard/server-kit";
import { resolveTarget } from "../access/target.ts";
import { completeChannel } from "../directory/complete.ts";
import { recentMessages } from "../reading/history.ts";
import { defineResource } from "../services.ts";
import { transcript } from "./transcript.ts";

export const thread = defineResource({
  name: "thread",
  uri: "slack://channel/{channel}/thread/{ts}",
  description: "A thread, by its first message's ts.",
  mimeType: "text/plain",
  follows: "slack_read",
  read({ channel, ts }, context) {
    if (!/^\d{10}\.\d{6}$/.test(ts))
      throw new ToolError("The URI has to end in a ts, such as 1700000000.000100.");
    return transcript({ target: channel, thread: ts }, context);
  },
  complete: {
    channel: completeChannel,
    async ts(typed, context) {
      if (!context.others.channel) return [];
      const slack = await context.workspace.open(context);
      const { channel } = await resolveTarget(slack, context.others.channel, "read");
      const { messages } = await recentMessages(slack.hasty, channel.id, {}, 100);
      return messages
        .filter(({ ts, reply_count: replies }) => replies && ts.startsWith(typed))
        .map(({ ts }) => ts);
    },
  },
});
