import { writeFileSync } from "node:fs";
import { serve } from "./serve.ts";

/** Imports each content that it is given into a table of its own. */
export async function importer(path = "data.csv") {
  const { client, at } = await serve("");
  let count = 0;
  return async (content: string | Buffer, hints = {}) => {
    const table = `t${++count}`;
    writeFileSync(at(path), content);
    const { isError, text } = await client.call("import_data", { path, table, ...hints });
    if (isError) return { error: text };
    const { columns, rows } = await client.page(`SELECT * FROM ${table}`);
    const types = (await client.rows("SELECT type FROM pragma_table_info(?)", [table])).flat();
    return { text, table: { columns, types, rows } };
  };
}
