import type { Tool as Definition } from "@modelcontextprotocol/client";
import { argumentsFor, readArguments } from "../arguments/parse.ts";
import { Mistake } from "../failure.ts";
import { listTools } from "../host/listing.ts";
import { route } from "../host/routing.ts";
import { resultText } from "../terminal/content.ts";
import { progressOf } from "../terminal/progress.ts";
import { toolHelp } from "../terminal/tool-help.ts";
import type { Command } from "./command.ts";
import { withHost } from "./with-host.ts";

export const call: Command = async ([name, ...words], flags, context) => {
  if (!name) throw new Mistake("Name a tool: plugboard call TOOL [key=value...]. plugboard list shows them.");
  const { output } = context;
  const given = await readArguments(words, context.signal);
  return withHost(flags, context, async (host) => {
    const { connection, item: tool } = await route(host, "tool", name, listTools);
    if (flags.help) {
      if (flags.json) output.report(tool);
      else output.print(toolHelp(tool));
      return 0;
    }

    const params = { name: tool.name, arguments: argumentsFor(given, tool.inputSchema) };
    // With the definition, the SDK checks the result against its schema and sets the headers that it asks for.
    const toolDefinition = tool as Definition;
    const result = await connection.request(
      (options) => connection.client.callTool(params, { ...options, toolDefinition }),
      progressOf(name, output),
    );
    if (result.isError) {
      if (flags.json) output.report(result);
      else output.note(resultText(result).join("\n") || `${name} failed, and did not say why.`);
      return 1;
    }
    for (const text of flags.json ? [JSON.stringify(result, null, 2)] : resultText(result))
      output.result(text);
    return 0;
  });
};
