import {
  INVALID_REQUEST,
  type JSONRPCMessage,
  PARSE_ERROR,
  parseJSONRPCMessage,
  type RequestId,
} from "@modelcontextprotocol/server";
import { limits } from "../call/limits.ts";
import { completeHandshake } from "./handshake.ts";
import { isObject } from "../schema/is-object.ts";

/** JSON-RPC's range for a server's own errors. */
export const SERVER_ERROR = -32000;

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

export function errorReply(id: RequestId | null, code: number, message: string) {
  return { jsonrpc: "2.0", id, error: { code, message } } as const;
}

/** How much of each end of an unparsed message {@link requestIdAtEdges} needs. */
export const EDGE_BYTES = 512;

export function tooLarge(head?: Buffer, tail?: Buffer): BadMessage {
  const id = head && tail ? requestIdAtEdges(head, tail) : null;
  const mebibytes = limits.messageBytes / 2 ** 20;
  return new BadMessage(INVALID_REQUEST, `Message too large: the limit is ${mebibytes} MiB.`, id);
}

/** Bytes to JSON, strictly: a replacement character could end up written into someone's file. */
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
  const fields = isObject(value) ? value : {};
  try {
    return parseJSONRPCMessage(fields.method === "initialize" ? completeHandshake(fields) : value);
  } catch {
    // A broken reply carries one of our ids, which may equal that of an open request of the client's.
    const isReply = "result" in fields || "error" in fields;
    const { id } = fields;
    throw new BadMessage(
      INVALID_REQUEST,
      'Invalid request: expected one object with "jsonrpc":"2.0", a "method", a string or integer "id", and an object as "params".',
      !isReply && (typeof id === "string" || typeof id === "number") ? id : null,
    );
  }
}

/** The request that a message cancels, if it is a cancellation. */
export function cancelledId(message: unknown): RequestId | undefined {
  if (!isObject(message) || message.method !== "notifications/cancelled") return undefined;
  const id = isObject(message.params) ? message.params.requestId : undefined;
  return typeof id === "string" || typeof id === "number" ? id : undefined;
}

const [QUOTE, BACKSLASH, COLON, COMMA] = [0x22, 0x5c, 0x3a, 0x2c];

/** Finds a limit that the message passes, before anything has been built from it. */
function excess(bytes: Buffer): string | undefined {
  const { messageDepth, messageKeys, messageValues } = limits;
  let [depth, keys, values] = [0, 0, 1];
  let inString = false;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) inString = !inString;
    else if (inString) at += byte === BACKSLASH ? 1 : 0;
    else if (byte === COLON) keys++;
    else if (byte === COMMA) values++;
    else if (byte === 0x5d || byte === 0x7d) depth--;
    else if (byte === 0x5b || byte === 0x7b) {
      if (++depth > messageDepth) return `Message nested too deeply: the limit is ${messageDepth} levels.`;
      // A first member has no comma before it. Each bracket's closer is two codes on.
      if (bytes[at + 1] !== byte + 2) values++;
    }
  }
  if (keys <= messageKeys && values <= messageValues) return undefined;
  return `Message too large: the limit is ${messageKeys} keys and ${messageValues} values.`;
}

const ID = String.raw`"id"\s*:\s*(-?[1-9]\d*|0|"[ !#-[\]-~]*")`;
const SIBLING = String.raw`"(?:jsonrpc|method)"\s*:\s*"[^"]*"`;
const ID_FIRST = new RegExp(String.raw`^\s*\{\s*(?:${SIBLING}\s*,\s*)*${ID}\s*,`);
const ID_LAST = new RegExp(String.raw`,\s*${ID}\s*(?:,\s*${SIBLING}\s*)*\}\s*$`);

/**
 * The id of a request that is not going to be parsed, so that its sender gets the error instead of
 * waiting. It stands before or after `params`, with only short members beside it.
 */
function requestIdAtEdges(head: Buffer, tail: Buffer): RequestId | null {
  const [start, end] = [head.toString(), tail.toString()];
  const id = ID_FIRST.exec(start)?.[1] ?? ID_LAST.exec(end)?.[1];
  return id !== undefined && `${start}${end}`.includes('"method"') ? (JSON.parse(id) as RequestId) : null;
}
