import type * as z from "zod";
import { ToolError } from "../define/errors.ts";
import { type More, more, type Part, type Reply } from "../define/reply.ts";
import type { Tool } from "../define/tool.ts";
import { parseArguments } from "./arguments.ts";
import type { Budget } from "./budget.ts";
import { type Block, continuation, toBlock, withNote } from "./content.ts";
import { type Exchange, invoke, NOTE_BYTES } from "./invoke.ts";
import type { Runtime } from "./runtime.ts";

export type ToolResult = { content: Block[]; structuredContent?: Record<string, unknown> };

/** Unlisted, and named only by a result that was cut: continues a read that has no paging of its own. */
const RESUME = "resultOffset";

const APPLIED = "The call succeeded and its change was applied: do not repeat it.";

/** The one path of a tool call: validate, run, bound. */
export async function callTool(
  runtime: Runtime,
  tool: Tool<unknown>,
  given: Record<string, unknown>,
  exchange: Exchange,
): Promise<ToolResult> {
  const writes = tool.effect !== "read";
  const { [RESUME]: resume, ...rest } = given;
  const resuming = !writes && !tool.output && Number.isSafeInteger(resume) && Number(resume) >= 0;
  const args = resuming ? rest : given;
  const input = parseArguments(tool, args);

  // A read's closing note repeats its arguments, unless they would crowd out the result.
  const echoBytes = writes ? 0 : Buffer.byteLength(JSON.stringify(args));
  const echoes = echoBytes <= Math.min(runtime.settings.maxResultBytes, runtime.settings.maxResultTokens) / 2;
  const room = () => runtime.budget().less(NOTE_BYTES + (echoes ? echoBytes : 0));
  const note = (part: More) => {
    if (writes) return `${part.leftOut} ${APPLIED}`;
    const suffix = echoes || part.tool ? "" : " added to the same arguments";
    return continuation(part, tool.name, echoes ? args : {}) + suffix;
  };

  const { timeoutSeconds } = tool;
  const reply = await invoke(runtime, exchange, (context) => tool.run(input, context), {
    timeoutSeconds,
    writes,
    budget: room(),
  });
  if (tool.output) return structured(tool.output.safeParse(reply), runtime.budget(), writes);

  const content = toBlocks(reply as Reply, note);
  const text = content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
  if (!resuming && runtime.budget().fit(text) === text) return { content };

  const start = resuming ? Number(resume) : 0;
  const shown = room().fit(text.slice(start));
  const end = start + shown.length;
  const leftOut = `${text.length - end} of ${text.length} characters are left out.`;
  const bounded = end < text.length ? withNote(shown, note(more(leftOut, { [RESUME]: end }))) : shown;
  const media = resuming ? [] : content.filter((block) => block.type !== "text");
  return { content: [toBlock(bounded), ...media] };
}

function toBlocks(reply: Reply, note: (part: More) => string): Block[] {
  const blocks: Block[] = [];
  for (const part of [reply].flat() as Part[]) {
    const last = blocks.at(-1);
    if (typeof part === "string" || "data" in part) blocks.push(toBlock(part));
    else if (last?.type === "text") last.text = withNote(last.text, note(part));
    else blocks.push(toBlock(withNote("", note(part))));
  }
  return blocks;
}

/** Hosts show the model only one of the two forms, so each is whole, or neither is sent. */
function structured(
  parsed: z.ZodSafeParseResult<Record<string, unknown>>,
  budget: Budget,
  writes: boolean,
): ToolResult {
  if (!parsed.success) throw new Error(`A result does not match its schema: ${parsed.error.message}`);
  const text = JSON.stringify(parsed.data);
  if (!budget.take(text)) {
    const next = writes ? APPLIED : "Ask for less at a time.";
    throw new ToolError(`The result, of ${Buffer.byteLength(text)} bytes, is too large to send. ${next}`);
  }
  return { content: [toBlock(text)], structuredContent: parsed.data };
}
