import { readFileSync } from "node:fs";
import { type Runtime, startRuntime } from "../runtime/runtime.ts";
import type { OptionValues } from "../define/option.ts";
import type { AnyServer, ServerDefinition, Setup } from "../define/server.ts";
import type { commonOptions } from "../options/common-options.ts";
import type { Parsed } from "../options/parse.ts";

/** Sets up a server from its parsed options. The result is ready for any transport. */
export function launch(
  definition: AnyServer,
  { values, secretFiles, fileOfSecret }: Parsed,
  environment: Pick<Setup<never>, "hosted" | "log" | "shared" | "replicated">,
  secrets: Set<string>,
): Promise<Runtime> {
  const options = Object.fromEntries(Object.keys(definition.options ?? {}).map((key) => [key, values[key]]));
  const common = values as OptionValues<typeof commonOptions>;
  function rereadSecret(secret: string): string {
    const file = fileOfSecret.get(secret);
    // The file may be missing or empty for a moment while it is being replaced.
    const current = (file && readIfPossible(file)) || secret;
    if (current !== secret) secrets.add(current);
    return current;
  }
  return startRuntime(
    definition as ServerDefinition,
    common,
    { ...environment, options, secretFiles, rereadSecret },
    secrets,
  );
}

function readIfPossible(file: string): string | undefined {
  try {
    return readFileSync(file, "utf8").trim();
  } catch {
    return undefined;
  }
}
