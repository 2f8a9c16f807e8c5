import { readFileSync, renameSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { counter, MUSIC, serve, workspace } from "../../test/serve.ts";

test("every kind of reading statement runs in read-only mode", async () => {
  const { client } = await serve(MUSIC, { readOnly: true });
  const answers = {
    "WITH replace AS (SELECT 1) SELECT * FROM replace": [[1]],
    "values (1, 'a;b'), (2, NULL);": [
      [1, "a;b"],
      [2, null],
    ],
    "\ufeff-- DELETE\n/* ; */ SELECT 1; -- done": [[1]],
    "SELECT 'a-b' REGEXP 'a\\-b', 'é' REGEXP '^\\p{L}$'": [[1, 1]],
    "PRAGMA journal_mode": [["delete"]],
    "pragma main.integrity_check(5)": [["ok"]],
    "SELECT name FROM pragma_table_info('artist')": [["id"], ["name"]],
    "SELECT name FROM artist WHERE name REGEXP '^[AB]' ORDER BY 1": [["Alpha"], ["Beta"]],
  };
  for (const [query, rows] of Object.entries(answers)) expect(await client.rows(query), query).toEqual(rows);
  expect(await client.rows("PRAGMA table_info = artist")).toHaveLength(2);
  expect((await client.page("EXPLAIN DELETE FROM album")).columns).toContain("opcode");
  expect(String(await client.rows("EXPLAIN QUERY PLAN SELECT * FROM album"))).toContain("SCAN album");
});

test("values are exact, in text and structured content, in and out", async () => {
  const { client } = await serve();
  const row = [
    { $int: "9007199254740993" },
    { $int: "-9223372036854775808" },
    9007199254740991,
    { $real: "Infinity" },
    { $real: "-Infinity" },
    { $real: "1e+20" },
    0.1,
    { $blob: "00ff" },
    { $blob: "" },
    "a\0b 😀",
    null,
  ];
  const query = `SELECT 9007199254740993, -9223372036854775808, 9007199254740991, 9e999, -9e999, 1e20, 0.1,
    x'00ff', x'', 'a' || char(0) || 'b 😀', NULL`;
  const { text, structuredContent } = await client.call("read_query", { query });
  expect(structuredContent.rows).toEqual([row]);
  expect(text).toBe(JSON.stringify(structuredContent));
  expect(await client.rows(`SELECT ${row.map(() => "?").join()}`, row)).toEqual([row]);
  expect(await client.rows("SELECT typeof(?), typeof(?), ?, CAST(? AS TEXT)", [5, 1.5, true, 5])).toEqual([
    ["integer", "real", 1, "5"],
  ]);
});

test("a parameter that cannot be bound exactly is refused, as is a missing or a spare one", async () => {
  const { client } = await serve();
  const error = (query, params) => client.error("read_query", { query, params });
  expect(await error("SELECT ?", [2 ** 53])).toContain('Send it as {"$int":"digits"}');
  expect(await error("SELECT ?", [{ $int: "9223372036854775808" }])).toContain("within 64 bits");
  expect(await error("SELECT ?", [{ $cut: "text", chars: 9, preview: "a" }])).toContain("must be a string");
  expect(await error("SELECT ?", [[1, 2]])).toContain("must be a string");
  expect(await error("SELECT ?")).toContain("Placeholder 1 (?) has no value");
  expect(await error("SELECT :name", { nmae: 1 })).toContain("Did you mean nmae?");
  expect(await error("SELECT ?", [1, 2])).toContain('no placeholder for parameter "2"');
  expect(await client.rows("SELECT :a, @b, $c, :a, '?'", { a: 1, "@b": 2, c: 3 })).toEqual([
    [1, 2, 3, 1, "?"],
  ]);
  expect(await client.rows("SELECT ?2, ?1, ?", ["a", "b", "c"])).toEqual([["b", "a", "c"]]);
  expect(await client.rows("SELECT $2, $1", ["a", "b"])).toEqual([["b", "a"]]);
});

test("columns keep their names and their order", async () => {
  const { client } = await serve();
  expect(await client.page('SELECT 1 AS Name, 2 AS Name, 3 AS "2024", 4 AS "2023", 5 AS __proto__')).toEqual({
    columns: ["Name", "Name", "2024", "2023", "__proto__"],
    rows: [[1, 2, 3, 4, 5]],
  });
  expect(await client.page("SELECT name FROM artist WHERE 0")).toEqual({ columns: ["name"], rows: [] });
});

test("a huge cell shows its size and a preview", async () => {
  const { client } = await serve();
  const { rows, partial } = await client.page("SELECT zeroblob(100000), printf('%.*c', 2000000, 'é')");
  expect(rows).toEqual([
    [
      { $cut: "blob", bytes: 100_000, preview: "00".repeat(32) },
      { $cut: "text", chars: 2_000_000, preview: "é".repeat(1000) },
    ],
  ]);
  expect(partial).toContain("2 long cells cut");
  expect(await client.rows("SELECT printf('%.*c', 5000, 'a')")).toEqual([["a".repeat(5000)]]);
});

test("text that is not UTF-8 is pointed out", async () => {
  const { client } = await serve();
  const query = "SELECT CAST(x'436166e9' AS TEXT)";
  expect((await client.page(query)).partial).toContain("bytes that are not UTF-8");
  expect(await client.text("export_query", { query, path: "out.json" })).toContain(
    "bytes that are not UTF-8",
  );
});

test("a wrong name gets the nearest ones", async () => {
  const { client } = await serve();
  const error = (query) => client.error("read_query", { query });
  expect(await error('SELECT "Nmae" FROM artist')).toMatch(/no such column.*Did you mean name\?/);
  expect(await error("SELECT a.titel FROM album a")).toContain("Did you mean title?");
  expect(await error("SELECT * FROM artists")).toContain("Did you mean artist?");
  expect(await error("SELECT lenght('a')")).toContain("Did you mean length?");
  expect(await error("PRAGMA table_info(artst)")).toContain("Did you mean artist?");
  expect(await error("PRAGMA user_verison")).toContain("Did you mean user_version?");
});

test("rows without end give a first page, marked as partial", async () => {
  const { client } = await serve();
  const first = await client.page(`${counter("ever")} SELECT n FROM c`);
  expect(first).toMatchObject({ next_offset: 100, partial: expect.stringContaining("offset 100") });
  const { text, structuredContent } = await client.call("read_query", {
    query: `${counter("ever")} SELECT n FROM c LIMIT -1`,
  });
  expect(structuredContent.next_offset).toBe(structuredContent.rows.length);
  expect(text.length).toBeLessThanOrEqual(40 * 1024);
  expect(await client.page(`${counter(100)} SELECT n FROM c`)).not.toHaveProperty("partial");
});

test("following next_offset gives every row once", async () => {
  const { client } = await serve();
  const query = `${counter(900)} SELECT n, printf('%.*c', n, '語') FROM c`;
  const seen = [];
  for (let offset = 0; offset !== undefined; ) {
    const page = await client.page(query, { offset, limit: 500 });
    seen.push(...page.rows);
    offset = page.next_offset;
  }
  expect(seen).toEqual(Array.from({ length: 900 }, (_, index) => [index + 1, "語".repeat(index + 1)]));
});

test("nothing that writes runs, and no other file is reached, in any mode", async () => {
  const { client, at, path, names } = await serve();
  const before = readFileSync(path);
  const outside = [
    `VACUUM INTO '${at("copy.db")}'`,
    `/**/vacuum"main"into'${at("copy.db")}'`,
    `ATTACH '${at("new.db")}' AS other`,
    `SELECT 1; attach database '${workspace().path}' AS other`,
    `PRAGMA temp_store_directory = '${at(".")}'`,
    "PRAGMA writable_schema = ON",
    "PRAGMA query_only = 0",
    'EXPLAIN PRAGMA main."Query_Only"(0)',
    "SELECT load_extension('x')",
    "SELECT 1\0; DELETE FROM album",
  ];
  const writes = [
    "WITH x AS (SELECT 1) DELETE FROM album",
    "INSERT INTO artist (name) VALUES ('x') RETURNING id",
    "SELECT 1; DELETE FROM album",
    "PRAGMA user_version = 5",
    "PRAGMA journal_mode = WAL",
    "PRAGMA optimize",
    "CREATE TEMP TABLE t (a)",
    "VACUUM",
    "BEGIN",
  ];
  for (const query of outside) await client.refusal(query);
  for (const query of [...outside, ...writes]) {
    await client.error("read_query", { query });
    await client.error("export_query", { query, path: "out.csv" });
  }
  expect(await client.rows("PRAGMA query_only")).toEqual([[1]]);
  expect(names()).toEqual(["main.db"]);
  expect(readFileSync(path).equals(before)).toBe(true);
});

test("a locked database is waited for, and then explained", async () => {
  const { client, other } = await serve(MUSIC, { args: ["--query-timeout", "2"] });
  const holder = other().exec("BEGIN EXCLUSIVE");
  expect(await client.error("read_query", { query: "SELECT * FROM album" })).toContain(
    "The database is locked",
  );
  expect(await client.refusal("DELETE FROM album WHERE id = 1")).toMatch(/is locked.*Nothing was changed/);
  const waiting = client.rows("SELECT count(*) FROM album");
  setTimeout(() => holder.exec("COMMIT"), 100);
  expect(await waiting).toEqual([[4]]);
});

test("a database that is replaced is read anew, and one that is removed is not made again", async () => {
  const { client, path, names } = await serve();
  await client.rows("SELECT * FROM album");
  renameSync(workspace("CREATE TABLE album AS SELECT 'new'").path, path);
  expect(await client.rows("SELECT * FROM album")).toEqual([["new"]]);
  rmSync(path);
  expect(await client.error("list_tables")).toContain("The database file is gone");
  expect(await client.refusal("CREATE TABLE t (a)")).toContain("The database file is gone");
  expect(names()).toEqual([]);
});

test("a query that is repeated follows another program's change of the schema", async () => {
  const { client, other } = await serve("PRAGMA journal_mode = WAL; CREATE TABLE t AS SELECT 1 AS a");
  const db = other();
  const plan = async () => String(await client.rows("EXPLAIN QUERY PLAN SELECT a FROM t WHERE a = 1"));
  expect(await plan()).toContain("SCAN t");
  expect(await client.page("SELECT * FROM t")).toEqual({ columns: ["a"], rows: [[1]] });
  db.exec("ALTER TABLE t ADD b DEFAULT 2");
  expect(await client.page("SELECT * FROM t")).toEqual({ columns: ["a", "b"], rows: [[1, 2]] });
  db.exec("CREATE INDEX i ON t (a)");
  expect(await plan()).toContain("INDEX i");
  db.exec("CREATE TABLE u AS SELECT 3");
  expect(await client.rows("SELECT * FROM u")).toEqual([[3]]);
});
