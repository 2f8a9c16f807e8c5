import { readdirSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { FLAT } from "./capped.ts";
import { filled, MiB, scratch, times } from "./inputs.ts";
import { serve } from "./stdio.ts";

/** The server caps its workers itself, at 512 MB by default. Its watchdog looks only every 25 ms. */
const WORKER = { heap: FLAT.heap, resident: 640 };
const ROW = 16 * MiB;

async function open(cap = FLAT, ...flags: string[]) {
  const folder = scratch();
  const args = [`${scratch().dir}/a.db`, "--create", "--allow-write", "--files-dir", folder.dir, ...flags];
  const server = await serve("sqlite", args, { cap });
  const read = async (query: string, more = {}) =>
    JSON.parse(await server.text("read_query", { query, ...more }));
  const load = (name: string, content: string) => ({ path: folder.put(name, content), table: "t" });
  return { ...folder, ...server, read, load, one: async (query: string) => (await read(query)).rows[0] };
}

const series = (count = -1) =>
  `WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s LIMIT ${count})`;
const TABLES = "SELECT count(*) FROM sqlite_schema";

test("an endless query stops at 100 rows, or at 10,000 where the budget has room", async () => {
  const { request } = await open(FLAT, "--max-result-bytes", "200000", "--max-result-tokens", "100000");
  const query = `${series()} SELECT 0 FROM s`;
  const asked = [
    { query },
    { query, limit: 10_000 },
    { query, limit: 10_001 },
    { query: `${query} LIMIT 1e9` },
  ];
  const replies = await Promise.all(
    asked.map((each) => request("tools/call", { name: "read_query", arguments: each })),
  );
  const pages = replies.map(({ result }) => JSON.parse(result.content[0].text));
  expect(pages.map(({ rows, next_offset }) => [rows.length, next_offset])).toEqual(
    [100, 1e4, 1e4, 1e4].map((n) => [n, n]),
  );
});

test("a cell is cut past 1,000 characters or bytes", async () => {
  const { read } = await open(WORKER);
  const cells = async (size: number) =>
    (await read(`${series(2)} SELECT printf('%.*c', ${size}, '😀'), zeroblob(${size}) FROM s`)).rows[0];
  expect(await cells(1000)).toEqual(["😀".repeat(1000), { $blob: "00".repeat(1000) }]);
  for (const size of [1001, 10e6])
    expect(await cells(size)).toMatchObject([{ chars: size }, { bytes: size }]);
});

test("integers are exact to 64 bits", async () => {
  const { read, error } = await open();
  const params = [2 ** 53 - 1, { $int: "9223372036854775807" }];
  expect((await read("SELECT ?, ?", { params })).rows).toEqual([params]);
  for (const past of [2 ** 53, { $int: "9223372036854775808" }, { $int: "9".repeat(15 * MiB) }])
    expect(await error("read_query", { query: "SELECT ?", params: [past] })).toMatch(/\$int|64/);
});

test.each([
  [
    "SQLite",
    `${series()} SELECT length(group_concat(zeroblob(1000) || n)), length(group_concat(hex(zeroblob(1000)))) FROM s`,
  ],
  ["JavaScript", "SELECT printf('%.*c', 100000000, '語')"],
])("--max-memory, used up in %s", async (_, query) => {
  const { one, error } = await open(WORKER);
  expect(await error("read_query", { query })).toContain("--max-memory");
  expect(await one("SELECT 1")).toEqual([1]);
});

test("--query-timeout ends a read, a regex, a write and an export, and keeps nothing", async () => {
  const { dir, one, error } = await open(FLAT, "--query-timeout", "2");
  const endless = `${series()} SELECT n FROM s`;
  const errors = await Promise.all([
    error("read_query", { query: `${series()} SELECT count(*) FROM s` }),
    error("read_query", { query: `SELECT '${"a".repeat(60)}!' REGEXP '^(a+)+$'` }),
    error("export_query", { query: endless, path: "out.csv" }),
  ]);
  errors.push(await error("write_query", { query: `CREATE TABLE t AS ${endless}` }));
  for (const message of errors) expect(message).toContain("2 s");
  expect([await one(TABLES), readdirSync(dir)]).toEqual([[0], []]);
});

test("a lock is waited for 5 seconds", async () => {
  const [{ dir }, query] = [scratch(), `${series()} SELECT count(*) FROM s, t`];
  const start = () => serve("sqlite", [`${dir}/a.db`, "--create", "--allow-write", "--query-timeout", "9"]);
  const [reader, writer] = [await start(), await start()];
  await writer.text("write_query", { query: "CREATE TABLE t AS SELECT 1 AS a" });
  await reader.text("list_tables");
  const reading = reader.error("read_query", { query });
  await reader.text("list_tables");
  expect(await writer.error("write_query", { query: "INSERT INTO t VALUES (2)" })).toMatch(/lock.*5 s/);
  await reading;
  expect(await writer.text("list_tables")).toContain("1 row");
});

test("rows are counted in up to 128 MB, and a profile covers 3 million values", async () => {
  const { text } = await open();
  const write = (query: string) => text("write_query", { query });
  const profile = () => text("describe_table", { table_name: "t", profile: true });
  await write(`CREATE TABLE t AS ${series(1e6)} SELECT n, -n AS m, printf('%.100c', 'x') AS x FROM s`);
  expect(await text("list_tables")).toContain("1000000 rows");
  expect(await profile()).toMatch(/all 1000000 rows.*1000000 distinct/s);
  await write(`INSERT INTO t SELECT * FROM t LIMIT 200000`);
  expect(await text("list_tables")).toContain("over 100000 rows");
  expect(await profile()).toContain("only the first 1000000 rows");
});

/** Each makes a file whose second record has about `size` characters, and gives the length of its cell. */
const longRows: [string, string, (size: number) => [string, number]][] = [
  ["wide text", "a.csv", (size) => [`id,v\n1,a\n2,${"語".repeat(size)}\n`, size]],
  ["digits", "a.csv", (size) => [`id,v\n1,1\n2,${"1".repeat(size)}\n`, size]],
  ["quoted lines", "a.csv", (size) => [`id,v\n1,a\n2,"${"a\n".repeat(size / 2)}"\n`, size]],
  ["a string", "a.jsonl", (size) => [`{"v":"a"}\n{"v":"${"語".repeat(size)}"}\n`, size]],
  ["a list", "a.json", (size) => [`[{"v":1},{"v":[${"1,".repeat(size / 2)}1]}]`, size + 3]],
];

test.each(longRows)("a row of 16 million characters of %s in %s, and past it", async (_, name, make) => {
  const { load, one, text, error } = await open(WORKER);
  // A CSV row is measured after each 64 KiB that is read.
  for (const size of [ROW + 66_000, 4 * ROW])
    expect(await error("import_data", load(name, make(size)[0]))).toContain("16777216");
  expect(await one(TABLES)).toEqual([0]);
  const [content, length] = make(ROW - 20);
  await text("import_data", load(name, content));
  expect(await one("SELECT count(*), max(length(v)) FROM t")).toEqual([2, length]);
});

// The exception to the stated limit: Papa Parse takes about 90 bytes for each doubled quote.
test("a row of 16 million quotes passes --max-memory in the CSV parser, and nothing is kept", async () => {
  const { load, one, error } = await open(WORKER);
  const content = `id,v\n1,a\n2,"${'"'.repeat(ROW - 20)}"\n`;
  expect(await error("import_data", load("a.csv", content))).toContain("--max-memory");
  expect(await one(TABLES)).toEqual([0]);
});

const names = (count: number) => times(count, (n) => `c${n}`);
const wideRows: [string, (count: number) => string][] = [
  ["a.csv", (count) => `${names(count).join()}\n${times(count, String).join()}\n`],
  ["a.jsonl", (count) => `{${times(count, (n) => `"c${n}":${n}`).join()}}\n`],
];

test.each(wideRows)("2,000 columns in %s, and past it", async (name, make) => {
  const { load, one, text, error } = await open(WORKER);
  for (const count of [2001, 900_000])
    expect(await error("import_data", load(name, make(count)))).toContain("over 2000");
  await text("import_data", load(name, make(2000)));
  expect(await one("SELECT count(*), c1999 FROM t")).toEqual([1, 1999]);
});

test("2,000 names in 256 KB, and past it", async () => {
  const { load, one, text, error } = await open();
  const file = (size: number) =>
    `${names(2000)
      .map((name) => name.padEnd(size, "x"))
      .join()}\n${times(2000, String).join()}\n`;
  for (const size of [131, 8000])
    expect(await error("import_data", load("a.csv", file(size)))).toContain("256 KB");
  await text("import_data", load("a.csv", file(130)));
  expect(await one(`SELECT count(*), ${"c1999".padEnd(130, "x")} FROM t`)).toEqual([1, 1999]);
});

test("a row of 16 million separators", async () => {
  const { load, one, error } = await open(WORKER);
  const content = `id,v\n${"1,a\n".repeat(100_000)}${",".repeat(ROW - 20)}x\n`;
  expect(await error("import_data", load("a.csv", content))).toContain("16777197 cells in row 100002");
  expect(await one(TABLES)).toEqual([0]);
});

test("300 MiB go in and out in flat memory", async () => {
  const { dir, load, one, text } = await open();
  const row = `1,${filled("語", 1021)}\n`;
  await text("import_data", load("a.csv", `id,v\n${row.repeat(300 * 1024)}`));
  expect(await one("SELECT count(*) FROM t")).toEqual([300 * 1024]);
  await text("export_query", { query: "SELECT * FROM t", path: "out.csv" });
  expect(statSync(`${dir}/out.csv`).size).toBeGreaterThan(300 * MiB);
});
