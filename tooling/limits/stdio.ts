import { createInterface } from "node:readline";
import { expect, onTestFinished } from "vitest";
import type { Json } from "../fakes/answer.ts";
import { type Launch, launch } from "./capped.ts";

/** A server under its cap, and a bare 2025 client, which can send what the SDK's would not. */
export async function serve(server: string, args: readonly string[], settings?: Launch) {
  const { child, ended } = launch(`packages/server-${server}`, args, settings);
  const waiting = new Map<number, (reply: Json) => void>();
  const notices: Json[] = [];
  let lastId = 0;
  createInterface({ input: child.stdout }).on("line", (line) => {
    const message = JSON.parse(line);
    (waiting.get(message.id) ?? ((notice) => notices.push(notice)))(message);
  });
  const died = ended.then(({ code, stderr }) => {
    throw new Error(`The server ended with ${String(code)}: ${/FATAL.*/.exec(stderr)?.[0] ?? stderr}`);
  });

  /** Sends the line that `lineFor` makes of a new id. */
  function raw(lineFor: (id: number) => string): Promise<Json> {
    const id = ++lastId;
    child.stdin.write(`${lineFor(id)}\n`);
    return Promise.race([new Promise((resolve) => waiting.set(id, resolve)), died]);
  }
  const request = (method: string, params: object = {}) =>
    raw((id) => JSON.stringify({ jsonrpc: "2.0", id, method, params }));

  async function call(name: string, args: object, fails = false): Promise<Json[]> {
    const { result, error } = await request("tools/call", { name, arguments: args });
    const shown = `${name}: ${JSON.stringify(error ?? result).slice(0, 600)}`;
    expect(error ?? result.isError ?? false, shown).toBe(fails);
    expect(Buffer.byteLength(textOf(result.content)), "bytes of text in a result").toBeLessThanOrEqual(
      40_000,
    );
    return result.content;
  }

  const clientInfo = { name: "limits", version: "1" };
  await request("initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo });
  child.stdin.write('{"jsonrpc":"2.0","method":"notifications/initialized"}\n');
  onTestFinished(async ({ task }) => {
    if (task.result?.state !== "fail") expect((await request("tools/list")).result.tools).not.toHaveLength(0);
  });
  return {
    raw,
    request,
    notices,
    text: async (name: string, args: object = {}) => textOf(await call(name, args)),
    error: async (name: string, args: object) => textOf(await call(name, args, true)),
    /** The bytes of the one image or embedded file in a result. */
    media: async (name: string, args: object): Promise<Buffer> => {
      const blocks = await call(name, args);
      return Buffer.from(blocks.map((block) => block.data ?? block.resource?.blob ?? "").join(""), "base64");
    },
  };
}

const textOf = (blocks: Json[]) => blocks.flatMap(({ text }) => text ?? []).join("\n");
