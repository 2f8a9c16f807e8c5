import { argumentsFor, readArguments } from "../arguments/parse.ts";
import { Mistake } from "../failure.ts";
import { listPrompts } from "../host/listing.ts";
import { route } from "../host/routing.ts";
import { blockText } from "../terminal/content.ts";
import { progressOf } from "../terminal/progress.ts";
import type { Command } from "./command.ts";
import { withHost } from "./with-host.ts";

export const prompt: Command = async ([name, ...words], flags, context) => {
  if (!name)
    throw new Mistake("Name a prompt: plugboard prompt NAME [key=value...]. plugboard list shows them.");
  const { output } = context;
  const given = await readArguments(words, context.signal);
  return withHost(flags, context, async (host) => {
    const { connection, item } = await route(host, "prompt", name, listPrompts);
    const declared = item.arguments ?? [];
    const properties = Object.fromEntries(declared.map((each) => [each.name, { type: "string" }]));
    const values = argumentsFor(given, { properties });
    const missing = declared.filter((each) => each.required && !Object.hasOwn(values, each.name));
    if (missing.length > 0)
      throw new Mistake(`${name} needs ${missing.map((each) => `${each.name}=…`).join(" ")}`);

    // A prompt takes only strings.
    const texts = Object.entries(values).map(
      ([key, value]) => [key, typeof value === "string" ? value : JSON.stringify(value)] as const,
    );
    const params = { name: item.name, arguments: Object.fromEntries(texts) };
    const result = await connection.request(
      (options) => connection.client.getPrompt(params, options),
      progressOf(name, output),
    );
    const messages = result.messages.map(({ role, content }) => `[${role}]\n${blockText(content)}`);
    output.result(flags.json ? JSON.stringify(result, null, 2) : messages.join("\n\n"));
    return 0;
  });
};
