import { expect, test } from "vitest";
import { counter, MUSIC, serve } from "../../test/serve.ts";

const ARTISTS = "SELECT group_concat(name) FROM (SELECT name FROM artist ORDER BY id)";
const add = (name) => `INSERT INTO artist (name) VALUES ('${name}');`;

test("a script commits whole or not at all, and an error names its statement", async () => {
  const { client, stored } = await serve();
  for (const failing of [
    add("Alpha"),
    "INSERT OR FAIL INTO artist (name) VALUES ('x'), ('Alpha');",
    "INSERT OR ROLLBACK INTO artist (name) VALUES ('Alpha');",
  ]) {
    expect(await client.refusal(add("Delta") + failing + add("Echo"))).toMatch(
      /^Statement 2 of 3, "INSERT.*UNIQUE constraint failed: artist.name\. Nothing was changed\.$/,
    );
  }
  await client.refusal(`BEGIN; ${add("Delta")} COMMIT; ${add("Alpha")}`);
  expect(stored(ARTISTS)).toEqual([["Alpha,Beta,Gamma"]]);
  const script = "INSERT INTO artist (name) VALUES (?); UPDATE artist SET name = ? WHERE id = 1";
  expect(await client.write(script, { params: ["Delta", "A;"] })).toMatchObject({
    committed: true,
    changes: 2,
  });
  expect(stored(ARTISTS)).toEqual([["A;,Beta,Gamma,Delta"]]);
});

test("no transaction outlives a call, and a script may have its own", async () => {
  const { client, stored } = await serve();
  for (const query of ["BEGIN", "SAVEPOINT s", `BEGIN; ${add("Lost")}`]) {
    expect(await client.refusal(query)).toContain("none can outlast a call");
  }
  await client.write(add("Delta"));
  expect(await client.refusal("ROLLBACK")).toContain("earlier calls are committed");
  expect(await client.refusal(`BEGIN ${add("Lost")} COMMIT`)).toContain("Is a semicolon missing");
  expect(await client.write(`BEGIN TRANSACTION; ${add("Echo")} COMMIT;`)).toMatchObject({ changes: 1 });
  expect(await client.write(`BEGIN; ${add("Lost")} ROLLBACK; ${add("Fox")}`)).toMatchObject({ changes: 1 });
  const saved = `SAVEPOINT s; ${add("Lost")} ROLLBACK TO s; ${add("Golf")} RELEASE s`;
  expect(await client.write(saved)).toMatchObject({ changes: 1 });
  expect(stored(ARTISTS)).toEqual([["Alpha,Beta,Gamma,Delta,Echo,Fox,Golf"]]);
});

test("no setting or temporary table carries to the next call", async () => {
  const { client } = await serve();
  const script = "PRAGMA foreign_keys = OFF; CREATE TEMP TABLE artist (a); INSERT INTO artist VALUES (1)";
  expect((await client.write(script)).note).toContain("temporary ends with this call");
  expect(await client.rows("SELECT count(*), last_insert_rowid() FROM artist")).toEqual([[3, 0]]);
  expect(await client.refusal("PRAGMA foreign_keys = OFF")).toContain("no effect");
  expect(await client.refusal("INSERT INTO album (artist_id) VALUES (9)")).toContain("FOREIGN KEY");
});

test("counts are true for each kind of statement", async () => {
  const { client } = await serve(
    `${MUSIC}; CREATE TABLE log (a); CREATE VIRTUAL TABLE search USING fts5(body)`,
  );
  expect(await client.write("INSERT INTO artist (name) VALUES ('D'), ('E') RETURNING id, name")).toEqual({
    committed: true,
    changes: 2,
    last_insert_rowid: 5,
    columns: ["id", "name"],
    rows: [
      [4, "D"],
      [5, "E"],
    ],
  });
  expect(await client.write("REPLACE INTO album VALUES (1, 'Uno', 1)")).toMatchObject({ changes: 1 });
  const trigger = `CREATE TRIGGER logged AFTER UPDATE ON album BEGIN
    INSERT INTO log VALUES (CASE WHEN 1 THEN ';' END); INSERT INTO log VALUES (2); END`;
  const script = `INSERT INTO log VALUES (0); ${trigger}; UPDATE album SET title = 'x' WHERE artist_id = 1`;
  expect(await client.write(script)).toEqual({
    committed: true,
    changes: 3,
    indirect_changes: 4,
    statements: [
      { statement: 1, verb: "INSERT", changes: 1, last_insert_rowid: 1 },
      { statement: 2, verb: "CREATE" },
      { statement: 3, verb: "UPDATE", changes: 2, indirect_changes: 4 },
    ],
  });
  expect(await client.write("DELETE FROM artist WHERE id = 1")).toMatchObject({
    changes: 1,
    indirect_changes: 2,
  });
  expect(await client.write("INSERT INTO search VALUES ('a b')")).not.toHaveProperty("indirect_changes");
  expect(await client.write("DELETE FROM album WHERE 0")).toEqual({ committed: true, changes: 0 });
});

test("too many returned rows are cut, and the write is whole", async () => {
  const { client, stored } = await serve();
  const report = await client.write(
    `${counter(30_000)} INSERT INTO artist (name) SELECT n FROM c RETURNING *; SELECT count(*) FROM artist`,
  );
  expect(report).toMatchObject({ changes: 30_000, note: expect.stringContaining("do not repeat the write") });
  expect(stored("SELECT count(*) FROM artist")).toEqual([[30_003]]);
});

test("a dry run reports the effect, asks nothing and keeps nothing", async () => {
  const { client, stored } = await serve(
    `${MUSIC}; CREATE TABLE late (a REFERENCES artist DEFERRABLE INITIALLY DEFERRED)`,
  );
  expect(await client.write("BEGIN; DELETE FROM artist; COMMIT", { dry_run: true })).toMatchObject({
    committed: false,
    changes: 3,
    indirect_changes: 4,
  });
  for (const dry_run of [true, false]) {
    expect(await client.refusal("INSERT INTO late VALUES (9)", { dry_run })).toContain("FOREIGN KEY");
  }
  expect(await client.refusal("VACUUM", { dry_run: true })).toContain("has no dry run");
  expect(await client.refusal("DELETE FROM album WHERE 1", { dryRun: true })).toContain("dry_run");
  expect(stored("SELECT count(*) FROM album UNION ALL SELECT count(*) FROM late")).toEqual([[4], [0]]);
});

const rebuild = (rows = "") => `
  CREATE TABLE new_artist (id INTEGER PRIMARY KEY, name TEXT, born INTEGER);
  INSERT INTO new_artist SELECT id, name, NULL FROM artist ${rows};
  DROP TABLE artist; ALTER TABLE new_artist RENAME TO artist;`;

test.for([
  `PRAGMA foreign_keys=OFF; BEGIN; ${rebuild()} PRAGMA foreign_key_check; COMMIT; PRAGMA foreign_keys=ON;`,
  `BEGIN; PRAGMA foreign_keys = 0; ${rebuild()} COMMIT`,
])("the documented rebuild keeps the child rows (%#)", async (script) => {
  const { client, stored } = await serve();
  await client.write(script, { confirm_rows: 3 });
  expect(stored("SELECT count(*), max(born) FROM album JOIN artist ON artist.id = artist_id")).toEqual([
    [4, null],
  ]);
});

test("a rebuild that would cascade, or leave orphans, is refused", async () => {
  const { client, stored } = await serve();
  expect(await client.refusal(rebuild(), { confirm_rows: 3 })).toContain(
    "start the script with PRAGMA foreign_keys=OFF",
  );
  expect(
    await client.refusal(`PRAGMA foreign_keys=OFF; ${rebuild("WHERE id > 1")}`, { confirm_rows: 3 }),
  ).toContain("2 rows of album would have no parent in artist");
  expect(stored("SELECT count(*) FROM album JOIN artist ON artist.id = artist_id")).toEqual([[4]]);
});

test("what cannot be rolled back takes a call of its own", async () => {
  const { client, stored } = await serve();
  expect(await client.refusal(`${add("Delta")} VACUUM`)).toContain("in a call of its own");
  await client.write("VACUUM");
  await client.write("PRAGMA journal_mode = WAL");
  await client.text("create_table", { query: "CREATE TABLE t (a); PRAGMA user_version = 7" });
  expect(stored("SELECT * FROM pragma_journal_mode, pragma_user_version")).toEqual([["wal", 7]]);
});

test("writes that are sent at once all land, beside reads", async () => {
  const { client, stored } = await serve("CREATE TABLE t AS SELECT 0 AS n");
  const step = () => [client.write("UPDATE t SET n = n + 1 WHERE true"), client.rows("SELECT n FROM t")];
  await Promise.all(Array.from({ length: 25 }, step).flat());
  expect(stored("SELECT n FROM t")).toEqual([[25]]);
});

test("a savepoint can be ended as a transaction, under any name", async () => {
  const { client, stored } = await serve();
  await client.write(`SAVEPOINT a; ${add("Delta")} COMMIT; SAVEPOINT a; ${add("Lost")} ROLLBACK`);
  await client.write("BEGIN; DELETE FROM artist; SAVEPOINT s1; ROLLBACK");
  expect(await client.refusal(`SAVEPOINT a ${add("Lost")} COMMIT`)).toContain("Is a semicolon missing");
  expect(stored(ARTISTS)).toEqual([["Alpha,Beta,Gamma,Delta"]]);
});

test("deferring foreign keys lets no orphan through, and old orphans stop nothing", async () => {
  const { client } = await serve(
    `${MUSIC}; PRAGMA foreign_keys = OFF; INSERT INTO album VALUES (8, 'Old', 88)`,
  );
  const deferred =
    "PRAGMA defer_foreign_keys = ON; INSERT INTO album VALUES (9, 'x', 99); PRAGMA defer_foreign_keys = OFF";
  expect(await client.refusal(deferred)).toContain("FOREIGN KEY");
  await client.write("PRAGMA foreign_keys = OFF; ALTER TABLE album RENAME TO albums");
});

test("a full-text index neither disturbs counts nor resists being dropped", async () => {
  const { client } = await serve(`CREATE VIRTUAL TABLE f USING fts5(a); CREATE TABLE plain (a UNIQUE);
    CREATE VIRTUAL TABLE bare USING fts4(a, content='')`);
  expect(
    (await client.write("INSERT INTO f VALUES ('a b'); INSERT INTO plain VALUES (1)")).statements,
  ).toEqual([
    { statement: 1, verb: "INSERT", changes: 1, last_insert_rowid: 1 },
    { statement: 2, verb: "INSERT", changes: 1, last_insert_rowid: 1 },
  ]);
  expect(await client.refusal("DROP TABLE bare")).toContain("whose rows cannot be counted");
  await client.write("DROP TABLE bare", { confirm_rows: 0 });
});

test("free pages are all released, and WAL mode can be left right after reads", async () => {
  const { client, stored } = await serve(`PRAGMA auto_vacuum = 2; PRAGMA journal_mode = WAL;
    CREATE TABLE t AS SELECT zeroblob(100000) AS a; DELETE FROM t`);
  await client.write("PRAGMA incremental_vacuum");
  const slow = () => client.rows(`${counter(2_000_000)} SELECT count(*) FROM c`);
  await Promise.all([slow(), slow()]);
  await client.write("PRAGMA journal_mode = DELETE");
  expect(stored("SELECT * FROM pragma_journal_mode, pragma_freelist_count")).toEqual([["delete", 0]]);
});
