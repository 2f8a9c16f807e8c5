import { METHOD_NOT_FOUND, ProtocolError } from "@modelcontextprotocol/client";
import * as z from "zod";
import { Failure } from "../failure.ts";
import type { Connection } from "./connection.ts";

const MAX_PAGES = 10_000;
const MAX_ITEMS = 100_000;
/** A server over a whole disk has more than anyone would wait for. */
const MAX_RESOURCES = 10_000;

// Looser than the SDK's schemas, under which one bad tool loses the whole list and `doctor` could not name it.
const named = z.looseObject({ name: z.string(), description: z.string().optional().catch(undefined) });
const tool = named.extend({ inputSchema: z.unknown().optional(), outputSchema: z.unknown().optional() });
const prompt = named.extend({
  arguments: z.array(named.extend({ required: z.boolean().nullish() })).nullish(),
});
const resource = named.partial().extend({ uri: z.string() });
const template = named.partial().extend({ uriTemplate: z.string() });

export type Tool = z.output<typeof tool>;

export const listTools = (from: Connection) => listAll(from, "tools/list", "tools", tool);
export const listPrompts = (from: Connection) => listAll(from, "prompts/list", "prompts", prompt);
export const listResources = (from: Connection) =>
  listAll(from, "resources/list", "resources", resource, MAX_RESOURCES);
export const listTemplates = (from: Connection) =>
  listAll(from, "resources/templates/list", "resourceTemplates", template);

/** All that a server offers. A list that fails is empty, and the others still count. */
export async function listEverything(from: Connection) {
  const problems: string[] = [];
  const orNone = <T>(list: Promise<T[]>, what: string) =>
    list.catch((error: unknown) => {
      if (!(error instanceof Failure)) throw error;
      problems.push(`Its ${what} cannot be listed. ${from.explain(error.cause)}`);
      return [];
    });
  const [tools, resources, resourceTemplates, prompts] = await Promise.all([
    orNone(listTools(from), "tools"),
    orNone(listResources(from), "resources"),
    orNone(listTemplates(from), "resource templates"),
    orNone(listPrompts(from), "prompts"),
  ]);
  // A server that has died fails every list alike.
  return {
    tools,
    resources: resources.slice(0, MAX_RESOURCES),
    moreResources: resources.length > MAX_RESOURCES,
    resourceTemplates,
    prompts,
    problems: from.transport.ended ? problems.slice(0, 1) : problems,
  };
}

async function listAll<T>(
  from: Connection,
  method: string,
  key: string,
  item: z.ZodType<T>,
  enough = Infinity,
): Promise<T[]> {
  const capability = method.split("/")[0] as "tools" | "prompts" | "resources";
  if (!from.client.getServerCapabilities()?.[capability]) return [];
  const page = z.looseObject({ nextCursor: z.string().nullish() });
  return from.request(async (options) => {
    const items: T[] = [];
    const cursors = new Set<string>();
    let params = {};
    while (cursors.size < MAX_PAGES && items.length < MAX_ITEMS) {
      const result = await from.client.request({ method, params }, page, options).catch((error: unknown) => {
        // Many servers have resources and no method for their templates, or the reverse.
        const lacking = error instanceof ProtocolError && error.code === METHOD_NOT_FOUND;
        if (!lacking || capability !== "resources") throw error;
        return { [key]: [], nextCursor: undefined };
      });
      const { data, error } = z.array(item).safeParse(result[key]);
      if (error)
        throw new Failure(
          `Its answer to ${method} is not valid at ${[key, ...(error.issues[0]?.path ?? [])].join(".")}.`,
        );
      for (const each of data) items.push(each);
      const cursor = result.nextCursor;
      if (!cursor || items.length > enough) return items;
      if (cursors.has(cursor)) throw new Failure(`Its pages of ${method} go round in a circle.`);
      cursors.add(cursor);
      params = { cursor };
    }
    throw new Failure(
      `Its pages of ${method} do not end: there were ${items.length} items in ${cursors.size}.`,
    );
  });
}
