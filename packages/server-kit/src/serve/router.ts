import { METADATA_PATH } from "../http/auth/authenticator.ts";
import type { DnsRebindingCheck } from "../http/auth/dns-rebinding.ts";
import { isResponse } from "../http/auth/identity.ts";
import type { HttpExchange, Route } from "../http/request/exchange.ts";
import { refusal } from "../http/request/refusal.ts";
import type { Hosting, Mount } from "./hosting.ts";

/** The routes of our own listener: health checks, the mounted servers, metrics, OAuth metadata and `hosting.pages`. */
export function router(
  hosting: Hosting,
  checkHeaders: DnsRebindingCheck,
  isReady: () => Promise<boolean>,
): Route {
  const { mounts } = hosting;
  return async (exchange) => {
    const { path } = exchange;
    // A load balancer's probe may send any Host, and these responses reveal nothing.
    if (path === "/healthz") return Response.json({ status: "ok" });
    if (path === "/readyz") {
      return (await isReady())
        ? Response.json({ status: "ready" })
        : Response.json({ status: "not ready" }, { status: 503 });
    }
    const header = checkHeaders(exchange.incoming);
    if (header) {
      const flags = header === "Host" ? "--public-url or --allowed-hosts" : "--cors-origins";
      return refusal(403, `This ${header} is not allowed. The operator can add it with ${flags}.`);
    }

    const mount = mounts.get(path);
    if (mount) return hosting.serveMcp(mount, exchange);
    if (path === "/metrics") return serveMetrics(hosting, exchange);
    const described = mountDescribedAt(path, [...mounts.values()]);
    const metadata = described && (await hosting.serveMetadata(described, exchange));
    if (metadata) return metadata;
    const page = await hosting.pages(exchange);
    if (page || exchange.outgoing.headersSent) return page;
    return refusal(404, `Not found. MCP is served at ${[...mounts.keys()].join(", ")}.`);
  };
}

/** The metrics name every server's tools, so only a caller who may use every server can read them. */
async function serveMetrics(hosting: Hosting, exchange: HttpExchange): Promise<Response> {
  const mounts = [...hosting.mounts.values()];
  const identity = await hosting.authenticator.authenticate(exchange, mounts);
  if (isResponse(identity)) return identity;
  for (const { authorize, combined } of mounts) {
    if (authorize && !combined && !(await authorize(identity)))
      return refusal(
        403,
        "Only a caller who may use every server can read the metrics. Ask the operator for access.",
      );
  }
  return hosting.telemetry.metrics();
}

/** The metadata path ends in the endpoint's public path. With only one server, that ending may be left out. */
function mountDescribedAt(path: string, mounts: Mount[]): Mount | undefined {
  const single = mounts.filter(({ combined }) => !combined);
  if (path === METADATA_PATH && single.length === 1) return single[0];
  return mounts.find(({ url }) => path === METADATA_PATH + new URL(url).pathname);
}
