import { isIPv4, isIPv6 } from "node:net";
import type { Incoming } from "../request/exchange.ts";

/** Returns the name of the header that is not allowed, if there is one. */
export type DnsRebindingCheck = (incoming: Incoming) => "Host" | "Origin" | undefined;

export function isLoopback(host: string): boolean {
  return ["localhost", "::1", "[::1]"].includes(host) || (isIPv4(host) && host.startsWith("127."));
}

/** Whether `host` is a wildcard address, such as 0.0.0.0. A server can listen on it, but it is of no use in a URL. */
export function isWildcard(host: string): boolean {
  return host === "0.0.0.0" || /^\[?[0:]+\]?$/.test(host);
}

/** Formats `host:port`, with brackets around an IPv6 address. */
export function authority(host: string, port: number): string {
  return `${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/** Removes the prefix with which a dual-stack socket reports an IPv4 address. */
export const plainAddress = (address: string) => address.replace(/^::ffff:/, "");

/**
 * The DNS-rebinding check for our own listener. A web page can point its own domain at 127.0.0.1, so the Host and the
 * Origin must be names of this server. The port must match too, because a page on another port is another site.
 */
export function listenerRebindingCheck(
  boundHost: string,
  port: number,
  allowedHosts: readonly string[],
  corsOrigins: readonly string[],
): DnsRebindingCheck {
  const own = ["localhost", "127.0.0.1", "::1", boundHost].map((host) => authority(host, port));
  const names = new Set([...own, ...allowedHosts].map((name) => name.toLowerCase()));

  return ({ headers: { host = "", origin }, socket }) => {
    const reachedAt = () => authority(plainAddress(socket?.localAddress ?? boundHost), port);
    const allowed = (name: string) =>
      [name, `${name}:80`].some((each) => names.has(each) || each === reachedAt());
    if (!allowed(host.toLowerCase())) return "Host";
    if (origin === undefined || corsOrigins.includes(origin)) return undefined;
    return allowed(hostOf(origin)) ? undefined : "Origin";
  };
}

/**
 * The DNS-rebinding check inside another application, whose names we may not know. Browsers send an Origin with every
 * POST, so that header is always checked. The Host is checked if `allowedHosts` lists any name, or if `strict` is set.
 */
export function embeddedRebindingCheck(
  allowedHosts: readonly string[],
  corsOrigins: readonly string[],
  strict: boolean,
): DnsRebindingCheck {
  const names = new Set(allowedHosts.map((name) => name.toLowerCase()));
  const isListed = (name: string) => names.has(name) || names.has(`${name}:80`);

  return ({ headers: { host: sentHost = "", origin } }) => {
    const host = sentHost.toLowerCase();
    const isLocal = isLoopback(host.replace(/:\d+$/, ""));
    if ((strict || names.size > 0) && !isLocal && !isListed(host)) return "Host";
    if (origin === undefined || corsOrigins.includes(origin)) return undefined;
    return isListed(hostOf(origin)) || (isLocal && hostOf(origin) === host) ? undefined : "Origin";
  };
}

const hostOf = (origin: string) => /^https?:\/\/(.+)$/.exec(origin.toLowerCase())?.[1] ?? "";
