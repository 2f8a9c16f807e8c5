import type { IncomingMessage } from "node:http";
import { isIPv4, isIPv6 } from "node:net";

export function isLoopback(host: string): boolean {
  return host === "localhost" || host === "::1" || (isIPv4(host) && host.startsWith("127."));
}

export function authority(host: string, port: number): string {
  return `${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/**
 * Names the header that shows a request to be meant for another site, or sent by one: a page can
 * point its own name at 127.0.0.1. The port counts, as a page on another local port is another site.
 */
export function foreignHeader(
  { headers, socket }: IncomingMessage,
  boundHost: string,
  allowedHosts: readonly string[],
): "Host" | "Origin" | undefined {
  const port = socket.localPort ?? 0;
  const reachedAt = socket.localAddress?.replace(/^::ffff:/, "") ?? boundHost;
  const own = ["localhost", "127.0.0.1", "::1", boundHost, reachedAt].map((host) => authority(host, port));
  const allowed = (name: string) =>
    [...own, ...allowedHosts].some((each) => [name, `${name}:80`].includes(each.toLowerCase()));

  if (!allowed(headers.host?.toLowerCase() ?? "")) return "Host";
  if (headers.origin === undefined) return undefined;
  return allowed(/^https?:\/\/(.+)$/.exec(headers.origin.toLowerCase())?.[1] ?? "") ? undefined : "Origin";
}
