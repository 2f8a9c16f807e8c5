// A stdio server for the CLI to call. Its arguments: the bytes of a call's answer, its pages of tools, and its resources.
import { createInterface } from "node:readline";

const [bytes = 0, pages = 0, resources = 0] = process.argv.slice(2).map(Number);
const after = (at: number, end: number) => (at < end ? String(at) : undefined);

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const at = Number(params?.cursor ?? 0);
  const reply = (result: object) => JSON.stringify({ jsonrpc: "2.0", id, result });
  const text = (size: number) => reply({ content: [{ type: "text", text: "x".repeat(size) }] });
  const answers: Record<string, () => string> = {
    initialize: () =>
      reply({
        protocolVersion: "2025-11-25",
        capabilities: { tools: {}, resources: {} },
        serverInfo: { name: "vast", version: "1" },
      }),
    "tools/call": () => text(bytes - text(0).length),
    "tools/list": () =>
      reply({
        tools: [{ name: `t${at}`, inputSchema: { type: "object" } }],
        nextCursor: after(at + 1, pages),
      }),
    "resources/list": () =>
      reply({
        resources: Array.from({ length: Math.min(1000, resources - at) }, (_, n) => ({
          uri: `n:${at + n}`,
          name: "n",
        })),
        nextCursor: after(at + 1000, resources),
      }),
    "resources/templates/list": () => reply({ resourceTemplates: [] }),
  };
  if (id !== undefined) console.log(answers[method]?.());
}
