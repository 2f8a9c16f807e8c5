import { ToolError } from "@plugboard/server-kit";
import { isTs } from "../access/links.ts";
import { resolveTarget } from "../access/target.ts";
import { completeChannel } from "../directory/complete.ts";
import { recentMessages, withoutWaiting } from "../reading/history.ts";
import { defineResource } from "../services.ts";
import { watchConversation } from "../watching/conversation.ts";
import { transcript } from "./transcript.ts";

function checked(ts: string): string {
  if (isTs(ts)) return ts;
  throw new ToolError("The URI has to end in a ts, such as 1700000000.000100.");
}

export const thread = defineResource({
  name: "thread",
  title: "Thread",
  uri: "slack://channel/{channel}/thread/{ts}",
  description: "A thread, by its first message's ts. Subscribe to wait for a reply.",
  mimeType: "text/plain",
  follows: "slack_read",
  read: ({ channel, ts }, context) => transcript({ target: channel, thread: checked(ts) }, context),
  watch: ({ channel, ts }, context) => watchConversation(channel, checked(ts), context),
  complete: {
    channel: completeChannel,
    async ts(typed, context) {
      if (!context.others.channel) return [];
      const slack = await context.workspace.open(context);
      const { channel } = await resolveTarget(slack, context.others.channel);
      const { messages } = await recentMessages(withoutWaiting(slack), channel.id, {}, { limit: 100 });
      return messages
        .filter(({ ts, reply_count: replies }) => replies && ts.startsWith(typed))
        .map(({ ts }) => ts);
    },
  },
});
