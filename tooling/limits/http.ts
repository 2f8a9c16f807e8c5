import { once } from "node:events";
import { Agent, type IncomingMessage, type OutgoingHttpHeaders, request } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { type Launch, launch } from "./capped.ts";

const [VERSION, TOKENS] = ["2026-07-28", "ana=ana-0123456789abcdef,ben=ben-0123456789abcdef"];
const _meta = {
  "io.modelcontextprotocol/protocolVersion": VERSION,
  "io.modelcontextprotocol/clientInfo": { name: "limits", version: "1" },
  "io.modelcontextprotocol/clientCapabilities": {},
};

const bodyOf = (method: string, params: object) => JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });

/** A server under its cap on a free loopback port. Requests are ana's, and at the end ben must still be served. */
export async function host(server: string, args: readonly string[], { cap, env }: Launch = {}) {
  const { child } = launch(`packages/server-${server}`, [...args, "--http", "--port", "0"], {
    cap,
    env: { ...env, MCP_AUTH_TOKENS: TOKENS },
  });
  const [url] = /http:[^"]+/.exec(String(await once(child.stdout, "data"))) as RegExpExecArray;
  const agent = new Agent({ keepAlive: true });

  function open(method: string, own: OutgoingHttpHeaders, caller = "ana") {
    const headers = {
      ...own,
      Authorization: `Bearer ${caller}-0123456789abcdef`,
      Accept: "application/json, text/event-stream",
      "Content-Type": "application/json",
    };
    const outgoing = request(url, { method, headers, agent });
    const response = new Promise<IncomingMessage>((resolve, reject) =>
      outgoing.on("response", resolve).on("error", reject),
    );
    return { outgoing, response };
  }
  /** A 2026 request whose body is still to be written. */
  function begin(method: string, params: { name?: string; [key: string]: unknown } = {}, caller?: string) {
    const headers = {
      "MCP-Protocol-Version": VERSION,
      "Mcp-Method": method,
      ...(params.name && { "Mcp-Name": params.name }),
    };
    return { ...open("POST", headers, caller), body: bodyOf(method, { ...params, _meta }) };
  }
  /** The stream of a new 2025 session. */
  async function stream() {
    const start = open("POST", {});
    start.outgoing.end(bodyOf("initialize", { protocolVersion: "2025-11-25", capabilities: {} }));
    const { headers } = (await start.response).resume();
    const { outgoing, response } = open("GET", { "Mcp-Session-Id": headers["mcp-session-id"] });
    outgoing.end();
    return response;
  }
  function post(...sent: Parameters<typeof begin>) {
    const { outgoing, body, response } = begin(...sent);
    outgoing.end(body);
    return response;
  }

  onTestFinished(async () => {
    expect(await summary(post("tools/list", {}, "ben"))).toMatch(/^200 .*inputSchema/s);
    agent.destroy();
  });
  return { begin, post, stream };
}

/** The status, and then the body. */
export async function summary(response: Promise<IncomingMessage> | IncomingMessage): Promise<string> {
  const answer = await response;
  return `${answer.statusCode} ${await text(answer)}`;
}
