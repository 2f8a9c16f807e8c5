import assert from "node:assert/strict";
import { join } from "node:path";
import { sqlite3 } from "../../programs.ts";
import type { Client } from "../client.ts";
import { openSqlite } from "../servers.ts";
import { defineTask } from "./task.ts";

const shop = (customers: number) => `
CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT NOT NULL, email TEXT UNIQUE, country TEXT);
CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT NOT NULL, price INTEGER NOT NULL);
CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers, placed TEXT);
CREATE TABLE order_lines (order_id INTEGER REFERENCES orders, product_id INTEGER REFERENCES products, quantity INTEGER);
INSERT INTO customers SELECT value, 'Customer ' || value, value || '@example.com', iif(value % 10, 'Spain', 'Portugal')
  FROM generate_series(1, ${customers});
INSERT INTO products SELECT value, 'Product ' || value, 5 + value * 7 % 90 FROM generate_series(1, 53);
INSERT INTO orders SELECT value, 1 + value % ${customers}, date('2023-01-01', (value * 730 / ${customers * 10}) || ' days')
  FROM generate_series(1, ${customers * 10});
INSERT INTO order_lines SELECT 1 + value / 3, 1 + value % 53, 1 + value % 7 FROM generate_series(0, ${customers * 30 - 1});`;

const QUERY = `SELECT c.name, SUM(quantity * price) AS spent FROM customers c JOIN orders o ON customer_id = c.id JOIN order_lines ON order_id = o.id JOIN products p ON p.id = product_id WHERE country = 'Portugal' AND placed LIKE '2024%' GROUP BY c.id ORDER BY spent DESC, c.id`;

/** The query may name only what the schema has shown. */
function queryFrom(schema: string): string {
  for (const [name] of QUERY.matchAll(/\b(?!spent)[a-z_]{2,}\b/g)) assert.ok(schema.includes(name), name);
  return QUERY;
}

const scripts = {
  async ours(client: Client) {
    const query = queryFrom(await client.whole("list_tables", {}));
    const all: unknown[][] = [];
    for (let offset: number | undefined; ; ) {
      const page = JSON.parse(await client.call("read_query", { query, limit: 1000, offset }));
      all.push(...page.rows);
      offset = page.next_offset;
      if (!offset) return all;
    }
  },
  async peer(client: Client) {
    // One call and one value, which costs less than its search_objects.
    const schema = await client.call("execute_sql", { sql: "SELECT group_concat(sql) s FROM sqlite_schema" });
    const { data } = JSON.parse(await client.call("execute_sql", { sql: queryFrom(schema) }));
    return (data.statements[0].rows as object[]).map(Object.values);
  },
};

export const customerSpending = defineTask({
  method:
    "“What did each of our customers in Portugal spend in 2024?” Both sides read the schema of four tables and run the same query. DBHub reads it from `sqlite_schema`, its cheapest way.",
  name: (scale) => `List what ${30 * scale} customers spent`,
  async attempt(side, setting) {
    const path = join(setting.folder, `${side}.db`);
    const expected = sqlite3(path, shop(300 * setting.scale), QUERY);
    await using client = await openSqlite(side, setting, [path]);
    const rows = await scripts[side](client);
    assert.equal(rows.length, 30 * setting.scale);
    assert.equal(rows.map((row) => `${row.join("|")}\n`).join(""), expected);
    return client;
  },
});
