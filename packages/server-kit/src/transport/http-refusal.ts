import type { RequestId } from "@modelcontextprotocol/server";
import { errorReply } from "../protocol/message.ts";

/** JSON-RPC's range for a server's own errors. */
const SERVER_ERROR = -32000;

export function refusal(
  status: number,
  message: string,
  { id = null, headers }: { id?: RequestId | null; headers?: Record<string, string> } = {},
): Response {
  return Response.json(errorReply(id, SERVER_ERROR, message), { status, headers });
}
