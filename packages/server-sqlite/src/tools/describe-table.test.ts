import { expect, test } from "vitest";
import { ENDLESS, MUSIC, serve } from "../../test/serve.ts";

test("a table is shown with all that belongs to it", async () => {
  const { client } = await serve(`${MUSIC};
    CREATE TABLE "a""b" (album_id REFERENCES album);
    CREATE INDEX by_title ON album (title);
    CREATE TRIGGER touched AFTER UPDATE ON album BEGIN SELECT 1; END`);
  expect((await client.text("describe_table", { table_name: "ALBUM" })).split("\n\n")).toEqual([
    "album (4 rows)",
    expect.stringMatching(/^CREATE TABLE album \(id/),
    "Indexes:\nCREATE INDEX by_title ON album (title)",
    "Triggers:\nCREATE TRIGGER touched AFTER UPDATE ON album BEGIN SELECT 1; END",
    "References:\nalbum(artist_id) -> artist(id) ON DELETE CASCADE",
    'Referenced by:\n"a""b"(album_id) -> album(id)',
    'Sample rows:\n["id","title","artist_id"]\n[1,"One",1]\n[2,"Two",1]\n[3,"Three",2]',
  ]);
  for (const table_name of ['a"b', '"a""b"']) {
    expect(await client.text("describe_table", { table_name })).toContain("It has no rows.");
  }
  expect(await client.error("describe_table", { table_name: "albun" })).toContain("Did you mean album?");
});

test("a profile gives nulls, distinct values, range and the commonest", async () => {
  const { client } = await serve(`CREATE TABLE "order" (value, "n b");
    INSERT INTO "order" VALUES (1, NULL), (1, NULL), (9007199254740993, NULL), (NULL, NULL)`);
  expect(
    (await client.text("describe_table", { table_name: "order", profile: true })).split("\n").slice(-3),
  ).toEqual([
    "Profile of all 4 rows:",
    'value: 1 null, 2 distinct; from 1 to {"$int":"9007199254740993"}; commonest 1 (2)',
    '"n b": 4 null, 0 distinct',
  ]);
});

test("a view that never ends, or is broken, still shows its definition", async () => {
  const { client } = await serve(`CREATE VIEW slow AS ${ENDLESS}; CREATE VIEW broken AS SELECT * FROM gone`, {
    args: ["--query-timeout", "1"],
  });
  expect(await client.text("describe_table", { table_name: "slow" })).toMatch(
    /CREATE VIEW slow.*No sample rows/s,
  );
  expect(await client.text("describe_table", { table_name: "broken" })).toMatch(
    /CREATE VIEW.*no such table/s,
  );
});
