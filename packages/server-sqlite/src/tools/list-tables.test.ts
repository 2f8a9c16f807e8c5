import { allPages } from "@plugboard/server-kit/testing";
import { expect, test } from "vitest";
import { MUSIC, serve } from "../../test/serve.ts";

test("one call shows tables, views, keys and counts, whatever they are called", async () => {
  const { client } = await serve(`
    CREATE TABLE "order" (id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT UNIQUE);
    CREATE TABLE "order items" (o INT REFERENCES "order", n INT, twice INT AS (n * 2), PRIMARY KEY (o, n));
    CREATE TABLE "a""b" (x, y, FOREIGN KEY (x, y) REFERENCES "order items");
    CREATE TABLE sqlitefoo (a);
    CREATE VIEW codes AS SELECT code FROM "order";
    CREATE VIEW old AS SELECT "text in the wrong quotes";
    CREATE VIRTUAL TABLE search USING fts5(body);
    CREATE TABLE docs_content (body);
    CREATE VIRTUAL TABLE docs USING fts5(body, content = docs_content);
    INSERT INTO "order" (code) VALUES ('a');`);
  expect((await client.text("list_tables")).split("\n")).toEqual([
    '"a""b" (0 rows): x, y, (x, y) -> "order items"(o, n)',
    "codes (view): code TEXT",
    "docs (virtual table, fts5): body",
    "docs_content (0 rows): body",
    expect.stringMatching(/^old \(view\): cannot be read: no such column/),
    '"order" (1 row): id INTEGER PK, code TEXT UNIQUE',
    '"order items" (0 rows): o INT -> "order".id, n INT, twice INT GENERATED, (o, n) PK',
    "search (virtual table, fts5): body",
    "sqlitefoo (0 rows): a",
  ]);
});

test("a thousand tables are paged and filtered", async () => {
  const names = Array.from({ length: 1000 }, (_, index) => `table_${String(index).padStart(4, "0")}`);
  const tables = names.map(
    (name) => `CREATE TABLE ${name} (id INTEGER PRIMARY KEY, label TEXT, amount REAL);`,
  );
  const { client } = await serve(`BEGIN; ${tables.join("")} COMMIT`);
  const pages = await allPages(client, "list_tables", {});
  expect(pages.length).toBeGreaterThan(1);
  expect(pages.join("\n").match(/^table_\d+/gm)).toEqual(names);
  const matching = async (filter) => (await client.text("list_tables", { filter })).match(/^table_\d+/gm);
  expect(await matching("E_099")).toEqual(names.slice(990));
  expect(await matching("t*99")).toEqual(names.filter((name) => name.endsWith("99")));
});

test("a filter that matches nothing gets the nearest names", async () => {
  const { client } = await serve(MUSIC);
  expect(await client.text("list_tables", { filter: "albums" })).toContain("Did you mean album?");
});
