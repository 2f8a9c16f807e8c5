import { createLog } from "../call/log.ts";
import { type Runtime, startRuntime } from "../call/runtime.ts";
import type { OptionValues } from "../define/option.ts";
import type { AnyServer, ServerDefinition } from "../define/server.ts";
import type { commonOptions } from "./common-options.ts";
import { flagsOf } from "./flags.ts";
import { type Environment, parseOptions } from "./parse.ts";

export type CommonValues = OptionValues<typeof commonOptions>;

/** From a command line to a server that is set up and waits for a transport. */
export async function launch(
  definition: AnyServer,
  argv: readonly string[],
  env: Environment,
  writeLog: (line: string) => void,
): Promise<{ runtime: Runtime; common: CommonValues }> {
  const { values, secrets, secretFiles } = parseOptions(flagsOf(definition.options), argv, env);
  const common = values as CommonValues;
  const options = Object.fromEntries(Object.keys(definition.options ?? {}).map((key) => [key, values[key]]));
  const log = createLog(definition.name, secrets, writeLog);
  const runtime = await startRuntime(definition as ServerDefinition, common, {
    options,
    hosted: common.http,
    secretFiles,
    log,
  });
  return { runtime, common };
}
