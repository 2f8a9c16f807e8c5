import type { RequestId } from "@modelcontextprotocol/server";
import { errorReply, SERVER_ERROR } from "../protocol/message.ts";

export function refusal(
  status: number,
  message: string,
  { id = null, headers }: { id?: RequestId | null; headers?: Record<string, string> } = {},
): Response {
  return Response.json(errorReply(id, SERVER_ERROR, message), { status, headers });
}
