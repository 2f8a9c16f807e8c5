import * as z from "zod";
import { readParams } from "../sql/params.ts";

/** It becomes a choice of names, or is left out, once the databases are known. */
export const database = z.string().optional();

export const params = z
  .union([z.array(z.unknown()), z.record(z.string(), z.unknown())])
  .optional()
  .describe("For ? or :name");

/** Refuses what cannot be bound before it goes to a worker as JSON, where Infinity would turn into null. */
export function checked<Query extends { params?: z.output<typeof params> }>(query: Query): Query {
  readParams(query.params);
  return query;
}

export const confirmRows = z.int().min(0).optional().describe("Only when a refusal asks for it");
