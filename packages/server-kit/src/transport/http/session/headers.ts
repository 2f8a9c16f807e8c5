import type { IncomingMessage } from "node:http";
import { SUPPORTED_PROTOCOL_VERSIONS } from "@modelcontextprotocol/server";
import { quote } from "../../../text/nearest.ts";
import { refusal } from "../refusal.ts";

/** The refusal of a request whose headers are not as the 2025 transport has them. */
export function checkHeaders({ method, headers }: IncomingMessage, starting: boolean): Response | undefined {
  const accepts = (type: string) => /\*\/\*/.test(headers.accept ?? "*/*") || headers.accept?.includes(type);
  if (
    method !== "DELETE" &&
    !(accepts("text/event-stream") && (method === "GET" || accepts("application/json")))
  ) {
    return refusal(406, "Send Accept: application/json, text/event-stream.");
  }
  if (method === "POST" && !/^application\/json\s*(;|$)/i.test(headers["content-type"] ?? "")) {
    return refusal(415, "Send Content-Type: application/json.");
  }
  const version = headers["mcp-protocol-version"];
  if (starting || version === undefined || SUPPORTED_PROTOCOL_VERSIONS.includes(String(version)))
    return undefined;
  return refusal(
    400,
    `Unsupported protocol version ${quote(String(version))}. Supported: ${SUPPORTED_PROTOCOL_VERSIONS.join(", ")}.`,
  );
}
