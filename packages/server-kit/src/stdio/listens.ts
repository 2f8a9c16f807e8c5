import {
  INVALID_REQUEST,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type RequestId,
  SUBSCRIPTION_ID_META_KEY,
} from "@modelcontextprotocol/server";
import type { Caller } from "../runtime/caller.ts";
import type { Endpoint } from "../protocol/endpoint.ts";
import type { Listen } from "../protocol/listen.ts";
import { BadMessage } from "../protocol/message.ts";
import type { StdioChannel } from "./channel.ts";

/**
 * The open `subscriptions/listen` requests of a 2026 client. On stdio they share one channel, and are told apart
 * by request id.
 */
export class StdioListens {
  readonly #open = new Map<RequestId, Listen>();
  readonly #endpoint: Endpoint;
  readonly #caller: Caller;
  readonly #channel: StdioChannel;
  readonly #forward: (message: JSONRPCMessage) => void;

  constructor(
    endpoint: Endpoint,
    caller: Caller,
    channel: StdioChannel,
    forward: (message: JSONRPCMessage) => void,
  ) {
    this.#endpoint = endpoint;
    this.#caller = caller;
    this.#channel = channel;
    this.#forward = forward;
  }

  /** Starts the watches, and then passes the request to the SDK, which acknowledges it. */
  async open(request: JSONRPCRequest): Promise<void> {
    const { id } = request;
    const channel = this.#channel;
    if (this.#open.has(id)) {
      channel.send(
        new BadMessage(
          INVALID_REQUEST,
          "A subscriptions/listen request with this id is already open.",
          id,
        ).reply(),
      );
      return;
    }
    const _meta = { [SUBSCRIPTION_ID_META_KEY]: id };
    const listen = this.#endpoint.listen({
      caller: this.#caller,
      writable: channel.writable,
      notify: (uri) =>
        channel.send({ jsonrpc: "2.0", method: "notifications/resources/updated", params: { uri, _meta } }),
      onEmpty: () => {
        this.close(id);
        this.#forward({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: id } });
        channel.send({ jsonrpc: "2.0", id, result: { resultType: "complete", _meta } });
      },
    });
    this.#open.set(id, listen);
    try {
      const admitted = await listen.admit(request);
      if (this.#open.get(id) === listen) this.#forward(admitted);
    } catch (error) {
      this.close(id);
      channel.send((error as BadMessage).reply());
    }
  }

  /** Inspects each outgoing message, to learn whether the SDK has acknowledged or rejected a listen. */
  observe(sent: JSONRPCMessage): void {
    if (!("method" in sent)) {
      if (sent.id !== undefined) this.close(sent.id);
    } else if (sent.method === "notifications/subscriptions/acknowledged") {
      const id = sent.params?._meta?.[SUBSCRIPTION_ID_META_KEY] as RequestId;
      this.#open.get(id)?.acknowledged();
      this.#channel.settle(id);
    }
  }

  close(id: RequestId): void {
    this.#open.get(id)?.close();
    this.#open.delete(id);
  }

  closeAll(): void {
    for (const id of this.#open.keys()) this.close(id);
  }
}
