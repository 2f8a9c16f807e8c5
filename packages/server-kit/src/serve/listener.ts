import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import type { NodeHandler } from "../http/request/node-adapter.ts";
import { authority } from "../http/auth/dns-rebinding.ts";
import { limits } from "../base/limits.ts";
import { UsageError } from "../base/errors.ts";
import { hostNamed } from "../host-config/formats.ts";

/**
 * This must exceed the idle timeout of a proxy. Otherwise the proxy could send a request on a connection that we
 * are closing.
 */
const KEEP_ALIVE_MS = 75_000;

/** Our own HTTP listener. */
export class Listener {
  readonly #server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  readonly #open = new Set<ServerResponse>();

  get listening(): boolean {
    return this.#server.listening;
  }

  /** Starts listening, and returns the port. */
  async listen(host: string, port: number): Promise<number> {
    await once(this.#server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
      const why = error.code === "EADDRINUSE" ? "it is in use. Choose another with --port" : error.code;
      const hint = hostNamed(host) ? ` To print the config for that MCP host, use --config-for ${host}.` : "";
      throw new UsageError(`Cannot listen on ${authority(host, port)}: ${why}.${hint}`);
    });
    return (this.#server.address() as AddressInfo).port;
  }

  /**
   * Call this straight after `listen`, with no await in between. A request that arrived earlier would get no
   * response.
   */
  serve(handle: NodeHandler): void {
    this.#server.on("request", (incoming, outgoing) => {
      this.#open.add(outgoing);
      outgoing.on("close", () => {
        this.#open.delete(outgoing);
        // A stream sent its keep-alive header before the shutdown began. Close its connection, or a proxy would reuse
        // it.
        if (!this.listening) incoming.socket.destroy();
      });
      if (!this.listening) outgoing.shouldKeepAlive = false;
      void handle(incoming, outgoing);
    });
    // An idle socket may be waiting for a slow call. If it has unsent output, its client has stopped reading.
    this.#server.setTimeout(limits.stallMs, (socket: Socket) => {
      const betweenRequests = socket.timeout !== limits.stallMs;
      if (socket.writableLength > 0 || betweenRequests) socket.destroy();
    });
  }

  /** Stops accepting connections. Each open connection closes after its current response. */
  stopAccepting(): void {
    this.#server.close();
    for (const outgoing of this.#open) outgoing.shouldKeepAlive = false;
  }

  closeConnections(): void {
    this.#server.closeAllConnections();
  }
}
