import { asResource } from "@plugboard/server-kit";
import { defineResource } from "../services.ts";
import { baseUri, completeDatabase } from "./database.ts";

export const schema = defineResource({
  name: "schema",
  title: "Database schema",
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
      uri: `${baseUri(name)}/schema`,
      name: `${name} schema`,
      mimeType: "text/plain",
    })),
  }),
  complete: { database: completeDatabase },
  watch: ({ database }, { databases, changed, signal }) =>
    databases.get(database).commits.watch(changed, signal),
});
