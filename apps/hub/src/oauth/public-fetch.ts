import { Resolver } from "node:dns/promises";
import type { IncomingMessage } from "node:http";
import { get } from "node:https";
import { BlockList, isIP, type LookupFunction } from "node:net";

const TIMEOUT_MS = 5000;
const MAX_BYTES = 16 * 1024;

function subnets(family: "ipv4" | "ipv6", ranges: string): BlockList {
  const list = new BlockList();
  for (const [address = "", bits] of ranges.split(" ").map((range) => range.split("/")))
    list.addSubnet(address, Number(bits), family);
  return list;
}

/** The ranges in IANA's special-purpose registries, and multicast. */
const SPECIAL_V4 = subnets(
  "ipv4",
  "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3",
);
const SPECIAL_V6 = subnets("ipv6", "2001::/23 2001:db8::/32 2002::/16 3fff::/20");
/** This leaves out loopback, private and link-local addresses, and IPv4 addresses that are mapped or translated. */
const GLOBAL_V6 = subnets("ipv6", "2000::/3");

export function isPublicAddress(address: string): boolean {
  if (isIP(address) === 4) return !SPECIAL_V4.check(address, "ipv4");
  return isIP(address) === 6 && GLOBAL_V6.check(address, "ipv6") && !SPECIAL_V6.check(address, "ipv6");
}

/** How the guard meets the network. Tests replace these, so that they reach only loopback. */
export interface Network {
  resolve?: (hostname: string, signal: AbortSignal) => Promise<string[]>;
  isAllowed?: (address: string) => boolean;
  /** The certificate authority to trust in place of the usual ones. */
  ca?: string;
  timeoutMs?: number;
}

/**
 * Asks DNS directly, because such a query can be cancelled. The system's lookup cannot, and it holds one of Node's few
 * threads, so a stranger's slow name server could stall the hub's requests to every other name.
 */
export async function resolveByDns(hostname: string, signal: AbortSignal, resolver = new Resolver()) {
  signal.addEventListener("abort", () => resolver.cancel());
  const answers = await Promise.allSettled([resolver.resolve4(hostname), resolver.resolve6(hostname)]);
  const addresses = answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value : []));
  if (addresses.length === 0) throw new Error(`DNS gave no address for ${hostname}`);
  return addresses;
}

/**
 * Gets a URL that a stranger chose, such as a host's metadata document. It connects only to public addresses, and only
 * to those that it has checked, so a name cannot change its answer in between. It follows no redirect.
 */
export async function fetchPublic(
  target: string,
  { resolve = resolveByDns, isAllowed = isPublicAddress, ca, timeoutMs = TIMEOUT_MS }: Network = {},
): Promise<Response> {
  const url = new URL(target);
  if (url.protocol !== "https:") throw new Error("it is not an https URL");
  const signal = AbortSignal.timeout(timeoutMs);
  const refusal = () => new Error(`${url.hostname} is not a public address`);
  // Node does not call `lookup` for a host that is an address already.
  const literal = url.hostname.replace(/^\[|\]$/g, "");
  if (isIP(literal) && !isAllowed(literal)) throw refusal();
  const checkedLookup: LookupFunction = (hostname, _options, done) => {
    resolve(hostname, signal).then(
      (addresses) =>
        addresses.length > 0 && addresses.every(isAllowed)
          ? done(
              null,
              addresses.map((address) => ({ address, family: isIP(address) })),
            )
          : done(refusal(), []),
      (error: Error) => done(error, []),
    );
  };

  const headers = { Accept: "application/json", "User-Agent": "plugboard-hub" };
  const options = { lookup: checkedLookup, autoSelectFamily: true, agent: false, signal, ca, headers };
  const response = await new Promise<IncomingMessage>((answered, failed) =>
    get(url, options, answered).on("error", (error) =>
      failed(signal.aborted ? new Error(`no answer came within ${timeoutMs} ms`) : error),
    ),
  );
  if (response.statusCode !== 200) {
    response.destroy();
    throw new Error(`it answered with status ${response.statusCode}`);
  }
  let body = Buffer.alloc(0);
  for await (const chunk of response as AsyncIterable<Buffer>) {
    body = Buffer.concat([body, chunk]);
    if (body.length > MAX_BYTES) throw new Error(`it is over ${MAX_BYTES} bytes`);
  }
  return new Response(body, { headers: { "Cache-Control": response.headers["cache-control"] ?? "" } });
}
