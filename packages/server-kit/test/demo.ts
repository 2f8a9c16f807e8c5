import { EventEmitter } from "node:events";
import { fileURLToPath } from "node:url";
import * as z from "zod";
import { defineServer, field, page, ToolError, withServices } from "../src/index.ts";
import { png } from "../src/testing/images.ts";

/** A server that uses every feature of the kit, and a view of what its handlers did. */
export function demo() {
  const seen = { written: [], started: 0, aborted: 0, watching: 0, rows: 3 };
  const changes = new EventEmitter().setMaxListeners(0);
  const { defineTool, defineResource, definePrompt } = withServices<{ greeting: string }>();
  const tool = (name, effect, shape, run, more = {}) =>
    defineTool({ name, description: `${name}.`, effect, input: z.object(shape), run, ...more });
  const repeat = { text: z.string(), times: z.int() };

  const tools = [
    tool("greet", "read", { name: z.string() }, ({ name }, { greeting }) => `${greeting}, ${name}`, {
      aliases: ["hello"],
      toolset: "basics",
    }),
    tool("repeat", "read", repeat, ({ text, times }) => text.repeat(times), { toolset: "basics" }),
    tool("repeat_write", "write", repeat, ({ text, times }) => text.repeat(times)),
    tool("count", "read", { to: z.int(), offset: field.offset() }, ({ to, offset }, { budget }) =>
      page(
        Array.from({ length: to }, (_, index) => `item ${index}`),
        { offset, budget },
      ),
    ),
    tool("numbers", "read", { count: z.int() }, ({ count }) => ({ numbers: Array(count).fill(7) }), {
      output: z.object({ numbers: z.array(z.number()) }),
    }),
    tool("picture", "read", {}, () => ["A dot", { data: png(), mimeType: "image/png" }]),
    tool(
      "save",
      "destructive",
      { items: z.array(z.object({ id: z.int(), dryRun: z.boolean().optional() })) },
      ({ items }) => {
        seen.written.push(...items);
        return "saved";
      },
    ),
    tool("fail", "read", { kind: z.string(), detail: z.string() }, ({ kind, detail }) => {
      throw kind === "tool"
        ? new ToolError(detail)
        : kind === "known"
          ? new RangeError(detail)
          : new Error(detail);
    }),
    tool("hang", "write", {}, (_input, { signal }) => {
      seen.started++;
      signal.addEventListener("abort", () => seen.aborted++);
      setInterval(() => {}, 1000).unref();
      return new Promise(() => {});
    }),
    tool("work", "read", { steps: z.int() }, async ({ steps }, { progress }) => {
      for (let step = 1; step <= steps; step++) progress(step, steps, `step ${step}`);
      // The 1.x client drops progress that arrives in one chunk with the result.
      await new Promise((resolve) => changes.once("finish", resolve));
      return "done";
    }),
    tool("noisy", "read", {}, () => {
      console.log("noise");
      process.stdout.write("more noise\n");
      setInterval(() => {}, 1000);
      return "quiet";
    }),
    tool("purge", "destructive", { table: z.string() }, async ({ table }, { ask }) => {
      const answer = await ask.form(`Delete ${seen.rows} rows?`, z.object({ sure: z.boolean() }));
      if (answer.status === "accepted" && answer.value.sure) seen.written.push(table);
      return answer.status;
    }),
    tool("unlock", "read", {}, async (_input, { ask }) => {
      let tries = 1;
      while ((await ask.form("Code?", z.object({ code: z.string() }))).value.code !== "right") tries++;
      return `${tries} tries`;
    }),
    tool("careless", "write", {}, async (_input, { ask }) => {
      seen.written.push(await ask.sample({ prompt: "A title", maxTokens: 5 }).catch(() => "untitled"));
      return "saved";
    }),
    tool("interview", "read", {}, async (_input, { ask }) => {
      const [roots, reply] = await Promise.all([ask.roots(), ask.sample({ prompt: "Say hi", maxTokens: 5 })]);
      const visit = await ask
        .url("Sign in", "http://127.0.0.1/sign-in")
        .catch(() => ({ status: "swallowed" }));
      return JSON.stringify({ can: ask.can, roots, reply, visit: visit.status });
    }),
  ];

  const note = defineResource({
    name: "note",
    uri: "note://{shelf}/{+title}",
    description: "A note.",
    read: ({ shelf, title }) => (title === "long" ? "line\n".repeat(50_000) : `${shelf}: ${title}`),
    list: (cursor = "0") => ({
      resources: [{ uri: `note://a/${cursor}`, name: cursor }],
      next: cursor === "2" ? undefined : String(Number(cursor) + 1),
    }),
    complete: {
      title: (typed, { others }) => Array.from({ length: 150 }, (_, n) => `${others.shelf}-${typed}${n}`),
    },
    async watch({ uri, shelf }, { signal, changed, end, ask }) {
      const roots = await ask.roots();
      if (shelf === "locked" || roots?.length === 0) throw new ToolError("Not allowed.");
      signal.throwIfAborted();
      seen.watching++;
      changes.on(uri, changed).on(`end ${uri}`, end);
      signal.addEventListener("abort", () => {
        seen.watching--;
        changes.off(uri, changed).off(`end ${uri}`, end);
      });
    },
  });
  const logo = defineResource({
    name: "logo",
    uri: "demo://logo",
    description: "A logo.",
    mimeType: "image/png",
    read: () => ({ data: Buffer.from("logo") }),
  });
  const review = definePrompt({
    name: "review",
    description: "Review code.",
    input: z.object({
      file: z.string().describe("What to review"),
      tone: z.enum(["kind", "blunt"]).optional(),
    }),
    complete: { file: (typed) => [`${typed}.ts`] },
    get: ({ file, tone = "kind" }) => `Give a ${tone} review of ${file}`,
  });

  const server = defineServer({
    name: "demo",
    version: "1.2.3",
    instructions: "Be nice.",
    options: {
      greeting: { schema: z.string().default("Hello"), value: "WORD", description: "How to greet" },
      apiKey: { schema: z.string().optional(), secret: true, env: "DEMO_KEY", description: "A key" },
    },
    setup: ({ options }) => ({ greeting: options.greeting }),
    explain: (error) => (error instanceof RangeError ? `Out of range: ${error.message}` : undefined),
    tools,
    resources: [note, logo],
    prompts: [review],
  });
  return { server, seen, changes };
}

export const program = [
  process.execPath,
  fileURLToPath(new URL("demo-launcher.js", import.meta.url)),
] as const;

const envelope = (capabilities: object) => ({
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientInfo": { name: "raw", version: "1" },
  "io.modelcontextprotocol/clientCapabilities": capabilities,
});

export const request = (id, method: string, params?: object) =>
  JSON.stringify({ jsonrpc: "2.0", id, method, params });

/** The body and headers of a 2026 request. */
export function modern(id, method: string, params: object = {}, capabilities: object = {}) {
  const headers = {
    "MCP-Protocol-Version": "2026-07-28",
    "Mcp-Method": method,
    ...("name" in params && { "Mcp-Name": params.name }),
  };
  return [request(id, method, { ...params, _meta: envelope(capabilities) }), headers] as const;
}
