import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { MUSIC, serve } from "../../test/serve.ts";

test("the schema and each table can be listed, read and completed", async () => {
  const tables = Array.from({ length: 250 }, (_, index) => `CREATE TABLE t${index} (a);`).join("");
  const { client } = await serve(`BEGIN; ${MUSIC}; CREATE TABLE "a/b c" (x); ${tables} COMMIT`);
  const uris = [];
  let cursor;
  do {
    const page = await client.sdk.listResources({ cursor });
    uris.push(...page.resources.map(({ uri }) => uri));
    cursor = page.nextCursor;
  } while (cursor);
  expect(new Set(uris).size).toBe(254);
  expect(uris.slice(0, 2)).toEqual(["sqlite://main/schema", "sqlite://main/tables/a%2Fb%20c"]);
  const read = async (uri) => (await client.sdk.readResource({ uri })).contents[0].text;
  expect(await read(uris[0])).toBe(await client.text("list_tables"));
  expect(await read(uris[1])).toContain('CREATE TABLE "a/b c"');
  await expect(read("sqlite://main/tables/albun")).rejects.toThrow("Did you mean album?");
  const ref = { type: "ref/resource", uri: "sqlite://{database}/tables/{table}" };
  const { completion } = await client.sdk.complete({ ref, argument: { name: "table", value: "AL" } });
  expect(completion.values).toEqual(["album"]);
});

test.for(["DELETE", "WAL"])(
  "in %s mode, subscribers hear of our commits and of another process's",
  async (mode) => {
    const { client, path } = await serve(`PRAGMA journal_mode = ${mode}; ${MUSIC}`);
    const subscription = await client.subscribe("sqlite://main/tables/album");
    const driver = createRequire(import.meta.url).resolve("better-sqlite3");
    const elsewhere = (sql) =>
      expect(
        spawnSync(process.execPath, [
          "-e",
          "require(process.argv[1])(process.argv[2]).exec(process.argv[3])",
          driver,
          path,
          sql,
        ]).status,
      ).toBe(0);
    for (const title of ["a", "b"]) {
      const heard = subscription.next();
      elsewhere(`UPDATE album SET title = '${title}'`);
      await heard;
      await Promise.all([subscription.next(), client.write("UPDATE album SET title = 'c' WHERE id = 1")]);
    }
    expect(subscription.updates).toBeGreaterThanOrEqual(4);
  },
);

test("the prompt holds the schema and the question", async () => {
  const { client } = await serve();
  const { messages } = await client.sdk.getPrompt({
    name: "explore_database",
    arguments: { question: "Who sells?" },
  });
  expect(messages[0].content.text).toMatch(/artist \(3 rows\).*Who sells\?/s);
});
