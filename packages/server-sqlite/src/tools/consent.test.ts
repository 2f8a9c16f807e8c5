import { combinations } from "@plugboard/server-kit/testing";
import { describe, expect, test } from "vitest";
import { MUSIC, serve } from "../../test/serve.ts";

const ALBUMS = "SELECT count(*) FROM album";
const YES = { action: "accept", content: { confirm: true } };

test.for([
  ["DELETE FROM album", 4, "delete 4 rows of album, with no WHERE"],
  ['delete from main."album" -- WHERE id = 1', 4, "delete 4 rows"],
  ["UPDATE OR IGNORE album SET title = (SELECT name FROM artist WHERE id = 1)", 4, "update 4 rows"],
  ["WITH a AS (SELECT 1 WHERE 1) UPDATE album SET title = ' WHERE '", 4, "update 4 rows"],
  ["DROP TABLE IF EXISTS [album]", 4, "drop table album with its 4 rows"],
  ["DROP TABLE artist", 3, "and change 4 more through foreign keys"],
  ["ALTER TABLE album DROP COLUMN title", 4, "drop column title of album"],
  ["ALTER TABLE album RENAME TO old; DROP TABLE old; DELETE FROM artist", 7, "; delete 3 rows of artist"],
])("with nobody to ask, %s needs its count", async ([query, rows, words]) => {
  const { client, stored } = await serve();
  const before = stored("SELECT * FROM album");
  const refusal = await client.refusal(query);
  expect(refusal).toContain(words);
  expect(refusal).toContain(`confirm_rows: ${rows}.`);
  expect(await client.refusal(query, { confirm_rows: rows + 1 })).toContain(`the count is ${rows}`);
  expect(stored("SELECT * FROM album")).toEqual(before);
  expect(await client.write(query, { confirm_rows: rows })).toMatchObject({ committed: true });
});

test("what loses no rows asks nothing", async () => {
  const { client } = await serve(`${MUSIC}; CREATE TABLE empty (a); CREATE VIEW v AS SELECT * FROM album`);
  const script =
    "DELETE FROM empty; DROP TABLE empty; DROP TABLE IF EXISTS gone; DROP VIEW v; CREATE TEMP TABLE t AS SELECT 1; DROP TABLE t";
  expect(await client.write(script)).toMatchObject({ committed: true });
});

// A 2025 client over HTTP cannot be asked.
describe.for(combinations.filter(({ era, transport }) => era === "2026" || transport === "stdio"))(
  "$era over $transport",
  (combination) => {
    test("the person decides, and confirm_rows does not speak for them", async () => {
      const answers = [{ action: "decline" }, { action: "accept", content: { confirm: false } }, YES];
      const asked = [];
      const elicit = ({ message }) => answers[asked.push(message) - 1];
      const { client, stored } = await serve(MUSIC, { ...combination, elicit });
      expect(await client.refusal("DELETE FROM album", { confirm_rows: 4 })).toContain("did not agree");
      expect(await client.refusal("DELETE FROM album")).toContain("did not agree");
      expect(stored(ALBUMS)).toEqual([[4]]);
      expect(await client.write("DELETE FROM album")).toEqual({ committed: true, changes: 4 });
      expect(asked).toEqual(Array(3).fill(expect.stringContaining("delete 4 rows of album")));
    });

    test("a refusal stands though the count has changed", async () => {
      let asked = 0;
      const elicit = () => {
        other().exec("INSERT INTO album (title) VALUES ('more')");
        return asked++ > 0 ? YES : { action: "decline" };
      };
      const { client, other } = await serve(MUSIC, { ...combination, elicit });
      expect(await client.refusal("DELETE FROM album")).toContain("did not agree");
      expect(asked).toBe(1);
    });

    test("no lock is held while the person thinks, and a count that has changed is asked about again", async () => {
      const asked = [];
      const elicit = ({ message }) => {
        if (asked.push(message) === 1)
          other().exec("BEGIN EXCLUSIVE; INSERT INTO album (id) VALUES (9); COMMIT");
        return YES;
      };
      const { client, other } = await serve(MUSIC, { ...combination, elicit });
      expect(await client.write("DELETE FROM album")).toMatchObject({ changes: 5 });
      expect(asked).toEqual([expect.stringContaining("4 rows"), expect.stringContaining("5 rows")]);
    });
  },
);
