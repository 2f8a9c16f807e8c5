import { asResource, type ResourcePage, startingWith, ToolError } from "@plugboard/server-kit";
import { describe } from "../databases/describe.ts";
import { defineResource, type Services } from "../services.ts";

const PAGE = 200;

const base = (database: string) => `sqlite://${encodeURIComponent(database)}`;
const database = (typed: string, { databases }: Services) => startingWith(typed, databases.names);

export const schema = defineResource({
  name: "schema",
  uri: "sqlite://{database}/schema",
  description: "A database's tables and views, with their columns, keys and row counts.",
  mimeType: "text/plain",
  follows: "list_tables",
  async read({ database }, context) {
    const parts = await context.databases.get(database).run("overview", {}, context);
    return asResource(parts, "list_tables", context.databases.all.length > 1 ? { database } : {});
  },
  list: (_cursor, { databases }) => ({
    resources: databases.names.map((name) => ({
      uri: `${base(name)}/schema`,
      name: `${name} schema`,
      mimeType: "text/plain",
    })),
  }),
  complete: { database },
  watch: ({ database }, { databases, changed, signal }) =>
    databases.get(database).commits.watch(changed, signal),
});

export const table = defineResource({
  name: "table",
  uri: "sqlite://{database}/tables/{table}",
  description: "A table's definition, indexes, triggers, references and sample rows.",
  mimeType: "text/plain",
  follows: "describe_table",
  read: ({ database, table }, context) => describe(context.databases.get(database), table, false, context),

  /** The cursor is a database's place and a table's. */
  async list(cursor = "0.0", context): Promise<ResourcePage> {
    const [first = NaN, offset = 0] = /^\d+\.\d+$/.test(cursor) ? cursor.split(".").map(Number) : [];
    if (!context.databases.all[first]) throw new ToolError("Invalid cursor. List again from the start.");
    const resources: ResourcePage["resources"] = [];
    for (const [index, each] of [...context.databases.all.entries()].slice(first)) {
      const names = await each.run("tableNames", undefined, context);
      for (let at = index === first ? offset : 0; at < names.length; at++) {
        if (resources.length === PAGE) return { resources, next: `${index}.${at}` };
        const name = names[at] as string;
        resources.push({
          uri: `${base(each.name)}/tables/${encodeURIComponent(name)}`,
          name,
          mimeType: "text/plain",
        });
      }
    }
    return { resources };
  },
  complete: {
    database,
    table: async (typed, context) =>
      startingWith(
        typed,
        await context.databases
          .get(context.others.database || undefined)
          .run("tableNames", undefined, context),
      ),
  },
  async watch({ database, table }, { databases, changed, signal }) {
    await databases.get(database).run("definition", { table }, { signal });
    await databases.get(database).commits.watch(changed, signal);
  },
});
