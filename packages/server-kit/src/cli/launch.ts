import { redact } from "../call/log.ts";
import { type Runtime, startRuntime } from "../call/runtime.ts";
import type { OptionValues } from "../define/option.ts";
import type { AnyServer, ServerDefinition } from "../define/server.ts";
import type { commonOptions } from "./common-options.ts";
import type { Parsed } from "./parse.ts";

export type CommonValues = OptionValues<typeof commonOptions>;

/** From parsed options to a server that is set up and waits for a transport. */
export async function launch(
  definition: AnyServer,
  { values, secrets, secretFiles }: Parsed,
  writeLog: (line: string) => void,
): Promise<{ runtime: Runtime; common: CommonValues }> {
  const common = values as CommonValues;
  const options = Object.fromEntries(Object.keys(definition.options ?? {}).map((key) => [key, values[key]]));
  const log = (message: string) => writeLog(`${definition.name}: ${redact(message, secrets)}\n`);
  const setup = { options, hosted: common.http, secretFiles, log };
  return { runtime: await startRuntime(definition as ServerDefinition, common, setup, secrets), common };
}
