import { type ResourcePage, startingWith, ToolError } from "@plugboard/server-kit";
import { describe } from "../databases/describe.ts";
import { defineResource } from "../services.ts";
import { baseUri, completeDatabase } from "./database.ts";

const PAGE = 200;

export const table = defineResource({
  name: "table",
  title: "Table",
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
          uri: `${baseUri(each.name)}/tables/${encodeURIComponent(name)}`,
          name,
          mimeType: "text/plain",
        });
      }
    }
    return { resources };
  },
  complete: {
    database: completeDatabase,
    async table(typed, context) {
      const database = context.databases.get(context.others.database || undefined);
      return startingWith(typed, await database.run("tableNames", undefined, context));
    },
  },
  async watch({ database, table }, { databases, changed, signal }) {
    await databases.get(database).run("definition", { table }, { signal });
    await databases.get(database).commits.watch(changed, signal);
  },
});
