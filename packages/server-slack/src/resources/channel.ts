import { completeChannel } from "../directory/complete.ts";
import { defineResource } from "../services.ts";
import { watchConversation } from "../watching/conversation.ts";
import { transcript } from "./transcript.ts";

export const channel = defineResource({
  name: "channel",
  title: "Channel",
  uri: "slack://channel/{channel}",
  description: "A channel's latest messages, by its name or id. Subscribe to wait for a message.",
  mimeType: "text/plain",
  follows: "slack_read",
  read: ({ channel }, context) => transcript({ target: channel }, context),
  watch: ({ channel }, context) => watchConversation(channel, undefined, context),
  complete: { channel: completeChannel },
});
