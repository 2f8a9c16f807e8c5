import { type Ask, Budget, nodeCrypto } from "@plugboard/server-kit";
import { resolveTarget } from "../access/target.ts";
import type { Workspace } from "../access/workspace.ts";
import { unless } from "../api/errors.ts";
import { isReply, type Message } from "../messages/message.ts";
import type { Poller, Subscriber } from "./poller.ts";

const REQUEST_MS = 20_000;
const GONE = ["channel_not_found", "not_in_channel", "thread_not_found"];

/** Tells `subscriber` of each new, edited or deleted message and each reaction, among a channel's or a thread's latest. */
export async function watchConversation(
  target: string,
  thread: string | undefined,
  context: Subscriber & { ask: Ask; workspace: Workspace; poller: Poller },
): Promise<void> {
  const { signal, ask, workspace, poller } = context;
  // A subscription outlives any one call, so each request gets its own deadline.
  const open = () =>
    workspace.open({
      signal,
      ask,
      deadline: performance.now() + REQUEST_MS,
      budget: new Budget(0, 0),
      progress() {},
    });
  const channel = (await resolveTarget(await open(), target)).channel.id;
  let isFirst = true;
  let root = thread;

  async function fingerprint(): Promise<string | undefined> {
    const { conversations } = (await open()).hasty;
    // A thread's first message counts its replies, so a new reply shows even if it is beyond this page.
    const request = root
      ? conversations.replies({ channel, ts: root, limit: 200 })
      : conversations.history({ channel, limit: 50 });
    // The first refusal goes to the subscriber, with its cause.
    const answer = await (isFirst ? request : request.catch(unless(...GONE)));
    isFirst = false;
    const messages = answer?.messages as Message[] | undefined;
    // Given a reply's ts, Slack returns only that reply, so the thread is watched by its first message.
    if (root && messages?.[0]?.ts === root && isReply(messages[0])) {
      root = messages[0].thread_ts;
      return fingerprint();
    }
    const state = messages?.map(({ ts, text, edited, reactions, reply_count, latest_reply }) => [
      ts,
      text,
      edited,
      reactions,
      reply_count,
      latest_reply,
    ]);
    return (
      answer &&
      nodeCrypto()
        .createHash("sha256")
        .update(JSON.stringify(state ?? []))
        .digest("base64")
    );
  }

  await poller.watch({ key: `${channel} ${thread}`, fingerprint }, context);
}
