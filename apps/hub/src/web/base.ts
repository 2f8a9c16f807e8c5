import { type Hosting, type HostingValues, isWildcard } from "@plugboard/server-kit/hosting";

/** A hub that listens on all addresses, and has no public URL, cannot know at which one people reach it. */
export const knowsOwnAddress = ({ publicUrl, host }: HostingValues) =>
  Boolean(publicUrl) || !isWildcard(host);

/**
 * The start of the links on a page. If the hub does not know its own address, it takes the one that this browser used.
 * The router has checked that Host by then, and no page is cached.
 */
export function baseFor(hosting: Hosting, { headers }: Pick<Request, "headers">): string {
  if (knowsOwnAddress(hosting.values)) return hosting.url;
  const scheme = headers.get("x-forwarded-proto") === "https" ? "https" : "http";
  const used = URL.parse(`${scheme}://${headers.get("host")}`);
  return used && !isWildcard(used.hostname) ? used.origin : hosting.url;
}
