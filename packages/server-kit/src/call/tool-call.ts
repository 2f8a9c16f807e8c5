import { ToolError } from "../define/errors.ts";
import type { Reply } from "../define/reply.ts";
import type { Tool } from "../define/tool.ts";
import { parseArguments } from "./arguments.ts";
import { type Exchange, invoke } from "./invoke.ts";
import { APPLIED, RESUME, ResultShape, type ToolResult } from "./result.ts";
import type { Runtime } from "./runtime.ts";

/** The one path of a tool call: validate, run, bound. */
export async function callTool(
  runtime: Runtime,
  tool: Tool<unknown>,
  given: Record<string, unknown>,
  exchange: Exchange,
): Promise<ToolResult> {
  const { output, timeoutSeconds } = tool;
  const writes = tool.effect !== "read";
  const { [RESUME]: resume, ...rest } = given;
  const resuming = !writes && !output && Number.isSafeInteger(resume) && Number(resume) >= 0;
  const args = resuming ? rest : given;
  const input = parseArguments(tool, args);

  const shape = new ResultShape(runtime, tool.name, writes ? undefined : args);
  const bounds = { timeoutSeconds, writes, budget: shape.room() };
  const reply = await invoke(runtime, exchange, (context) => tool.run(input, context), bounds);
  try {
    return output
      ? shape.object(output.parse(reply))
      : shape.parts(reply as Reply, resuming ? Number(resume) : 0);
  } catch (error) {
    if (!writes) throw error;
    throw new ToolError(`${APPLIED} Only its result could not be sent: ${runtime.describe(error).message}`);
  }
}
