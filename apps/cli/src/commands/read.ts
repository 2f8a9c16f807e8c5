import { Mistake } from "../failure.ts";
import { locate } from "../host/locate.ts";
import { contentsBytes, contentsText } from "../terminal/content.ts";
import { progressOf } from "../terminal/progress.ts";
import type { Command } from "./command.ts";
import { uriOf, withHost } from "./with-host.ts";

export const read: Command = async ([word, ...rest], flags, context) => {
  if (!word || rest.length > 0)
    throw new Mistake("Name one resource: plugboard read URI. plugboard list shows them.");
  const { output } = context;
  const uri = uriOf(word);
  return withHost(flags, context, async (host) => {
    const connection = await locate(host, uri);
    const result = await connection.request(
      (options) => connection.client.readResource({ uri }, options),
      progressOf(uri, output),
    );
    const [only, second] = result.contents;
    if (flags.json) output.result(JSON.stringify(result, null, 2));
    else if (only && !second && !output.isTerminal) output.bytes(contentsBytes(only));
    else for (const each of result.contents) output.result(contentsText(each, second !== undefined));
    return 0;
  });
};
