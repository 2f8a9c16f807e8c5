import type { HostingValues } from "../cli/hosting-options.ts";
import type { Parsed } from "../cli/parse.ts";
import type { Io, Service } from "../cli/process.ts";
import type { AnyServer } from "../define/server.ts";
import { startHosting } from "./service.ts";

/** What `--http` runs. */
export function hostOne(definition: AnyServer, parsed: Parsed, io: Io): Promise<Service> {
  return startHosting(definition.name, parsed.values as HostingValues, io, (hosting) =>
    hosting.mount(definition.name, "/mcp", definition, parsed),
  );
}
