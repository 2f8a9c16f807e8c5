import { isIP } from "node:net";
import { type Hosting, type HttpExchange, isLoopback } from "@plugboard/server-kit/hosting";
import { redirect } from "./answers.ts";
import { baseFor, knowsOwnAddress } from "./base.ts";
import { banner, errorPage, linkButton, actions, page } from "./layout.ts";

/** The name and port that the browser used. */
const addressOf = ({ incoming }: HttpExchange) => URL.parse(`http://${incoming.headers.host}`);

/**
 * Sends a browser from `localhost` to `127.0.0.1`, or the reverse, since cookies and providers' redirects belong to one
 * name. No other name is redirected: behind a proxy that rewrites Host, that would loop.
 */
export function toOwnName(hosting: Hosting, exchange: HttpExchange): Response | undefined {
  const [used, own] = [addressOf(exchange), new URL(baseFor(hosting, exchange.request))];
  if (exchange.request.method !== "GET" || used?.port !== own.port || used.hostname === own.hostname)
    return undefined;
  if (own.protocol !== "http:" || !isLoopback(used.hostname) || !isLoopback(own.hostname)) return undefined;
  const { pathname, search } = new URL(exchange.request.url);
  return redirect(hosting.url + pathname + search);
}

/** Turns a JSON error into a page if a browser asked for it. MCP hosts do not accept HTML, so they still get JSON. */
export async function asPage(
  hosting: Hosting,
  exchange: HttpExchange,
  response: Response,
): Promise<Response> {
  const { accept = "" } = exchange.incoming.headers;
  const isBrowser = accept.includes("text/html") && !/json|event-stream/.test(accept);
  if (!isBrowser || !response.headers.get("content-type")?.includes("json")) return response;

  const { error } = (await response.json()) as { error?: { message?: string } };
  const shown = explained(hosting, exchange, response.status, error?.message ?? "The hub could not answer.");
  for (const name of ["WWW-Authenticate", "Retry-After", "Allow"]) {
    const value = response.headers.get(name);
    if (value) shown.headers.set(name, value);
  }
  return shown;
}

function explained(hosting: Hosting, exchange: HttpExchange, status: number, message: string): Response {
  if (status === 403) {
    // Any site can point its own name at this machine (DNS rebinding), and must not learn the hub's real address.
    const name = addressOf(exchange)?.hostname.replace(/^\[|\]$/g, "") ?? "";
    const isSafe = isLoopback(name) || isIP(name) !== 0 || name === new URL(hosting.url).hostname;
    const home = isSafe && knowsOwnAddress(hosting.values) ? hosting.url : undefined;
    if (!message.startsWith("This Host")) return errorPage(home, status, message);
    const advice = home ? `It is at ${home}.` : "Ask the person who runs it for the right one.";
    const text = `The hub does not answer at this address. ${advice} To add an address, the operator sets publicUrl or allowedHosts.`;
    return errorPage(home, status, text);
  }
  const base = baseFor(hosting, exchange.request);
  if (status === 404) return errorPage(base, status, "There is no page at this address.");
  if (status >= 500 || !hosting.mounts.has(exchange.path)) return errorPage(base, status, message);
  return page(
    { base, status, title: "This is an MCP address" },
    banner({
      tone: "info",
      text: "It is for an MCP host, such as Claude Code or VS Code, and not for a browser.",
    }),
    actions(linkButton(`${base}/#set-up`, "Set up your host", "primary")),
  );
}
