import type { IncomingMessage } from "node:http";
import { INVALID_REQUEST, type JSONRPCMessage } from "@modelcontextprotocol/server";
import { limits } from "../call/limits.ts";
import { BadMessage, parseJson, toMessage } from "../protocol/message.ts";

/** The SDK's own limit on the batches that 2025-03-26 allowed. */
const MAX_BATCH = 100;

/** The body, or undefined as soon as it is known to be too large, with or without a declared length. */
export function readBody(incoming: IncomingMessage): Promise<Buffer | undefined> {
  if (Number(incoming.headers["content-length"]) > limits.messageBytes) return Promise.resolve(undefined);
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    incoming.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= limits.messageBytes) chunks.push(chunk);
      else {
        chunks.length = 0;
        resolve(undefined);
      }
    });
    incoming.on("end", () => resolve(Buffer.concat(chunks.splice(0))));
    incoming.on("error", () => reject(new BadMessage(INVALID_REQUEST, "The body did not arrive whole.")));
  });
}

export function parseBody(bytes: Buffer): JSONRPCMessage | JSONRPCMessage[] {
  const value = parseJson(bytes);
  const isBatch = Array.isArray(value) && value.length > 0 && value.length <= MAX_BATCH;
  return isBatch ? value.map(toMessage) : toMessage(value);
}
