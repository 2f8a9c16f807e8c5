import type { RequestId } from "@modelcontextprotocol/server";
import { errorReply, SERVER_ERROR } from "../../protocol/message.ts";

export function refusal(
  status: number,
  message: string,
  { id = null, headers }: { id?: RequestId | null; headers?: Record<string, string> } = {},
): Response {
  return Response.json(errorReply(id, SERVER_ERROR, message), { status, headers });
}

export function busy(message: string, id?: RequestId, seconds = 1): Response {
  return refusal(429, message, { id, headers: { "Retry-After": String(seconds) } });
}

export function gone(): Response {
  return refusal(400, "The client has gone.");
}

export function stopping(): Response {
  return refusal(503, "The server is stopping. Try again.", { headers: { "Retry-After": "1" } });
}
