import {
  INVALID_PARAMS,
  INVALID_REQUEST,
  type JSONRPCMessage,
  PARSE_ERROR,
  parseJSONRPCMessage,
  type RequestId,
} from "@modelcontextprotocol/server";
import { excess } from "../base/json-limits.ts";
import { limits } from "../base/limits.ts";
import { completeHandshake } from "./handshake.ts";
import { repairMessage } from "./lenient.ts";
import { isObject } from "../base/is-object.ts";

/**
 * The error code for a valid request that was not served, as when the server is busy. Revision 2026-07-28
 * requires such codes to be outside JSON-RPC's reserved range.
 */
export const REFUSED = 1000;

/** Input that is not a usable message, and the JSON-RPC error that answers it. */
export class BadMessage extends Error {
  readonly code: number;
  readonly id: RequestId | null;

  constructor(code: number, message: string, id: RequestId | null = null) {
    super(message);
    this.code = code;
    this.id = id;
  }

  reply() {
    return errorReply(this.id, this.code, this.message);
  }
}

/** MCP's schema has no null id, so an id that is not known is left out. */
export function errorReply(id: RequestId | null, code: number, message: string) {
  return { jsonrpc: "2.0", ...(id !== null && { id }), error: { code, message } } as const;
}

/** How many bytes from each end of an unparsed message {@link requestIdAtEdges} needs. */
export const EDGE_BYTES = 512;

export function tooLarge(head?: Buffer, tail?: Buffer): BadMessage {
  const id = head && tail ? requestIdAtEdges(head, tail) : null;
  const mebibytes = limits.messageBytes / 2 ** 20;
  return new BadMessage(INVALID_REQUEST, `Message too large: the limit is ${mebibytes} MiB.`, id);
}

/** Parses JSON, and refuses invalid UTF-8: a replacement character could otherwise be written into someone's file. */
export function parseJson(bytes: Buffer): unknown {
  const problem = excess(bytes);
  if (problem) {
    const id = requestIdAtEdges(bytes.subarray(0, EDGE_BYTES), bytes.subarray(-EDGE_BYTES));
    throw new BadMessage(INVALID_REQUEST, problem, id);
  }
  try {
    return JSON.parse(utf8.decode(bytes));
  } catch {
    throw new BadMessage(PARSE_ERROR, "Parse error: the message is not valid JSON in UTF-8.");
  }
}

const utf8 = new TextDecoder("utf-8", { fatal: true });

export function toMessage(value: unknown): JSONRPCMessage {
  const sent = isObject(value) ? value : {};
  // A malformed reply carries one of our request ids, which may equal the id of one of the client's open
  // requests. The error for a reply therefore has no id, or the client would take it as that request's response.
  const isReply = "result" in sent || "error" in sent;
  const id = !isReply && (typeof sent.id === "string" || typeof sent.id === "number") ? sent.id : null;
  const fields = repairMessage(sent, (text) => parseArgumentText(text, id));
  try {
    return parseJSONRPCMessage(fields.method === "initialize" ? completeHandshake(fields) : fields);
  } catch {
    throw new BadMessage(
      INVALID_REQUEST,
      'Invalid request: expected one object with "jsonrpc":"2.0", a "method", a string or integer "id", an object as "params", and no other keys.',
      id,
    );
  }
}

function parseArgumentText(text: string, id: RequestId | null): unknown {
  try {
    return parseJson(Buffer.from(text));
  } catch (error) {
    const cause =
      (error as BadMessage).code === PARSE_ERROR ? "This text is not JSON." : (error as Error).message;
    throw new BadMessage(INVALID_PARAMS, `"arguments" must be an object. ${cause}`, id);
  }
}

/** Returns the id of the request that `message` cancels, if it is a cancellation. */
export function cancelledId(message: unknown): RequestId | undefined {
  if (!isObject(message) || message.method !== "notifications/cancelled") return undefined;
  const id = isObject(message.params) ? message.params.requestId : undefined;
  return typeof id === "string" || typeof id === "number" ? id : undefined;
}

const ID = String.raw`"id"\s*:\s*(-?[1-9]\d*|0|"[ !#-[\]-~]*")`;
const SIBLING = String.raw`"(?:jsonrpc|method)"\s*:\s*"[^"]*"`;
const ID_FIRST = new RegExp(String.raw`^\s*\{\s*(?:${SIBLING}\s*,\s*)*${ID}\s*,`);
const ID_LAST = new RegExp(String.raw`,\s*${ID}\s*(?:,\s*${SIBLING}\s*)*\}\s*$`);

/**
 * Finds the id of a request that will not be parsed, so that its sender gets an error instead of waiting. The
 * id comes before or after `params`, with only short members beside it.
 */
function requestIdAtEdges(head: Buffer, tail: Buffer): RequestId | null {
  const [start, end] = [head.toString(), tail.toString()];
  const id = ID_FIRST.exec(start)?.[1] ?? ID_LAST.exec(end)?.[1];
  return id !== undefined && `${start}${end}`.includes('"method"') ? (JSON.parse(id) as RequestId) : null;
}
