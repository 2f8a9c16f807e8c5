import type { Json } from "../../../fakes/answer.ts";
import { startSlack } from "../../../slack/index.ts";
import { chat, checkSaid, readChannel, type Said, saidIn } from "../chat.ts";
import type { Client } from "../client.ts";
import { openSlack } from "../servers.ts";
import { defineTask } from "./task.ts";

const scripts = {
  ours: async (client: Client) => saidIn(await readChannel(client, "#general")),
  /** Every list here fits its largest page. If one did not, the check would miss a name or a message. */
  async peer(client: Client): Promise<Said[]> {
    const get = async (tool: string, args: object, key: string): Promise<Json[]> =>
      JSON.parse(await client.call(tool, args))[key];
    const channels = await get("slack_list_channels", {}, "channels");
    const channel_id = channels.find(({ name }) => name === "general").id;
    const messages = await get("slack_get_channel_history", { channel_id, limit: 999 }, "messages");
    for (const { ts } of messages.filter((message) => message.reply_count))
      messages.push(...(await get("slack_get_thread_replies", { channel_id, thread_ts: ts }, "messages")));
    const people = await get("slack_get_users", {}, "members");
    return messages.map(({ ts, user, text }) => ({
      ts,
      by: people.find(({ id }) => id === user)?.real_name,
      text,
    }));
  },
};

export const summariseChannel = defineTask({
  method:
    "“Who said what in #general, threads included?”, on the fake Slack. One message in ten has three replies. The workspace stays at 4 channels and 5 people, so the archived Slack server lists each in one call.",
  name: (scale) => `Read a channel of ${30 * scale} messages and ${3 * scale} threads`,
  async attempt(side, setting) {
    await using slack = await startSlack();
    const messages = chat(slack, "general", 30 * setting.scale);
    const replies = messages.flatMap(({ ts }, index) => (index % 10 ? [] : chat(slack, "general", 3, ts)));
    await using client = await openSlack(side, setting, slack);
    checkSaid(await scripts[side](client), [...messages, ...replies]);
    return client;
  },
});
