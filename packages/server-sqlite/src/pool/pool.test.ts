import { existsSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { counter, ENDLESS, isRunning, MUSIC, open, program, serve, workersOf } from "../../test/serve.ts";

const ignore = () => {};
/** A write that spills to the file, and then goes on for ever. */
const ENDLESS_WRITE = `DELETE FROM album WHERE id = 1;
  ${counter(400)} INSERT INTO artist (name) SELECT n || hex(zeroblob(20000)) FROM c; ${ENDLESS}`;

/** Starts `ENDLESS_WRITE`, and resolves once part of it is in the database's files. */
async function startWriting({ client, path }, options?) {
  const size = () => statSync(path).size + (statSync(`${path}-wal`, { throwIfNoEntry: false })?.size ?? 0);
  const outcome = client.call("write_query", { query: ENDLESS_WRITE }, options).catch(ignore);
  await expect.poll(size).toBeGreaterThan(1_000_000);
  return { outcome };
}

function expectUntouched({ stored }) {
  expect(stored("PRAGMA integrity_check")).toEqual([["ok"]]);
  expect(stored("SELECT (SELECT count(*) FROM artist), count(*) FROM album")).toEqual([[3, 4]]);
}

test("workers start on first use, and a timeout stops only its own query", async () => {
  const { client } = await serve(MUSIC, { target: program, args: ["--query-timeout", "3"] });
  expect(workersOf(client)).toEqual([]);
  let ended = false;
  const endless = client.error("read_query", { query: ENDLESS }).finally(() => (ended = true));
  expect(await client.rows("SELECT 1")).toEqual([[1]]);
  expect(ended).toBe(false);
  expect(await endless).toContain("timed out after 3 s");
  await expect.poll(() => workersOf(client)).toHaveLength(1);
  expect(await client.rows("SELECT 2")).toEqual([[2]]);
});

test("a cancellation stops a query, and frees its place for one that waits", async () => {
  const { client } = await serve(MUSIC, {
    target: program,
    args: ["--max-workers", "1", "--query-timeout", "600"],
  });
  await client.rows("SELECT 1");
  const [worker] = workersOf(client);
  const cancel = new AbortController();
  void client.call("read_query", { query: ENDLESS }, { signal: cancel.signal }).catch(ignore);
  const waiting = client.rows("SELECT 2");
  await client.sdk.listTools();
  cancel.abort();
  expect(await waiting).toEqual([[2]]);
  expect(isRunning(worker)).toBe(false);
});

test("a query that takes too much memory is stopped", async () => {
  const { client } = await serve(MUSIC, { args: ["--max-memory", "160"] });
  const query = `${counter("ever")} SELECT length(group_concat(hex(zeroblob(500)))) FROM c`;
  expect(await client.error("read_query", { query })).toContain("over 160 MB of memory");
  expect(await client.rows("SELECT 1")).toEqual([[1]]);
});

test.for(["DELETE", "WAL"])(
  "in %s mode, a killed or cancelled write leaves the database whole",
  async (mode) => {
    const served = await serve(`PRAGMA journal_mode = ${mode}; ${MUSIC}`, { target: program });
    const { outcome } = await startWriting(served);
    for (const worker of workersOf(served.client)) process.kill(worker, "SIGKILL");
    expect((await outcome).text).toContain("Nothing was changed.");
    expectUntouched(served);

    await served.client.write("PRAGMA wal_checkpoint(TRUNCATE)");
    const cancel = new AbortController();
    await startWriting(served, { signal: cancel.signal });
    cancel.abort();
    await served.client.write("UPDATE album SET title = 'next' WHERE id = 1");
    expectUntouched(served);
  },
);

test("nothing outlives a killed server, and a read-only one recovers what it was writing", async () => {
  const served = await serve(MUSIC, { target: program });
  await startWriting(served);
  await served.client.rows("SELECT 1").catch(ignore);
  const workers = workersOf(served.client);
  expect(workers).toHaveLength(2);
  served.client.server.child.kill("SIGKILL");
  await expect.poll(() => workers.filter(isRunning)).toEqual([]);
  expect(existsSync(`${served.path}-journal`)).toBe(true);
  expect(await (await open({ args: [served.path] })).rows("SELECT count(*) FROM album")).toEqual([[4]]);
  expectUntouched(served);
});

test("a server that is told to stop during a write rolls it back", async () => {
  const served = await serve(MUSIC, { target: program });
  await startWriting(served);
  const { child } = served.client.server;
  child.stdin.end();
  await expect.poll(() => isRunning(child.pid)).toBe(false);
  expectUntouched(served);
});

test("writers killed at any moment leave whole transactions, and all that were reported", async () => {
  const { client, stored } = await serve("CREATE TABLE t (batch, filler); CREATE INDEX i ON t (filler)", {
    target: program,
  });
  const reported = [];
  for (let round = 0, batch = 0; round < 12; round++) {
    await client.rows("SELECT 1");
    const workers = workersOf(client);
    setTimeout(() => workers.forEach((worker) => process.kill(worker, "SIGKILL")), 5 + round * 7);
    for (let failed = false; !failed && workers.some(isRunning); ) {
      const query = `${counter(2000)} INSERT INTO t SELECT ${++batch}, randomblob(100) FROM c`;
      const { isError, text } = await client.call("write_query", { query });
      const [[count]] = stored(`SELECT count(*) FROM t WHERE batch = ${batch}`);
      expect(!isError ? [2000] : text.includes("may have been") ? [0, 2000] : [0]).toContain(count);
      if (!(failed = isError)) reported.push(batch);
    }
    expect(stored("PRAGMA integrity_check")).toEqual([["ok"]]);
  }
  expect(stored("SELECT DISTINCT batch FROM t").flat()).toEqual(expect.arrayContaining(reported));
});
