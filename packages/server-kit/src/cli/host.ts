import { isLoopback } from "../auth/hosts.ts";
import { makeToken } from "../auth/token.ts";
import type { Runtime } from "../call/runtime.ts";
import { UsageError } from "../define/errors.ts";
import { type HttpService, startHttp } from "../transport/http.ts";
import type { CommonValues } from "./launch.ts";

/** Starts HTTP under the token rules, and returns it with the config that a host needs to connect. */
export async function host(
  runtime: Runtime,
  common: CommonValues,
): Promise<HttpService & { config: object }> {
  const { noAuth, authToken } = common;
  if (!isLoopback(common.host) && (noAuth || authToken === undefined)) {
    const problem = noAuth ? "--no-auth works only on loopback" : "A token is needed beyond loopback";
    throw new UsageError(`${problem}: set MCP_AUTH_TOKEN to listen on ${common.host}.`);
  }
  const token = noAuth ? undefined : (authToken ?? makeToken());
  const service = await startHttp(runtime, { ...common, token });

  const { name } = runtime.definition;
  const how = noAuth ? ", with no token: any program on this machine can call it" : "";
  runtime.log(`listening on ${service.url}${how}`);
  // The operator's own token is a secret. One that was made here is of no use unless it is shown.
  const shown = authToken === undefined ? token : `\${MCP_AUTH_TOKEN}`;
  const headers = noAuth ? undefined : { Authorization: `Bearer ${shown}` };
  return { ...service, config: { mcpServers: { [name]: { type: "http", url: service.url, headers } } } };
}
