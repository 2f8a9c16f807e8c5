import { completeChannel } from "../directory/complete.ts";
import { defineResource } from "../services.ts";
import { transcript } from "./transcript.ts";

export const channel = defineResource({
  name: "channel",
  uri: "slack://channel/{channel}",
  description: "A channel's latest messages, by its name or id.",
  mimeType: "text/plain",
  follows: "slack_read",
  read: ({ channel }, context) => transcript({ target: channel }, context),
  complete: { channel: completeChannel },
});
