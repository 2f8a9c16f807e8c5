import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import type { Benchmark } from "../benchmark.ts";
import { sqlite3 } from "../programs.ts";
import { matches } from "./lists.ts";
import { openSqlite } from "./servers.ts";

export const chinookSchema: Benchmark = {
  method:
    "The o200k tokens of `list_tables` on Luis Rocha's Chinook database: every column, key and row count. Chinook is not in this repository, so this runs only when `CHINOOK_DB` names a copy.",
  fixedSize: true,
  async run(setting) {
    if (!process.env.CHINOOK_DB) return [];
    const path = join(setting.folder, "chinook.db");
    copyFileSync(process.env.CHINOOK_DB, path);
    await using client = await openSqlite("ours", setting, [path]);
    const schema = await client.whole("list_tables", {});

    const sql =
      "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'";
    const columns = matches(sqlite3(path, sql), /^(\w+)\|(\w+)$/gm);
    assert.equal(new Set(columns.map(([table]) => table)).size, 11, "Chinook has 11 tables.");
    for (const [table, column] of columns)
      assert.match(schema, new RegExp(`^${table} .*[:,] ${column} `, "m"));
    return [
      { name: "Chinook's schema, 11 tables", unit: "tokens", ours: [countTokens(schema)], target: 699 },
    ];
  },
};
