import { Agent, request as httpRequest } from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { modern } from "../../../test/demo.ts";
import { host, tokens } from "../../../test/hosted.ts";
import { Batcher } from "./batcher.ts";

const range = (length: number) => Array.from({ length }, (_, index) => index);

test("requests take each step together, 16 at a time and in order of arrival", async () => {
  const events = [];
  const batcher = new Batcher(() => events.push("end"));
  async function handle(index: number) {
    await batcher.join();
    events.push(`check ${index}`);
    await Promise.resolve();
    events.push(`run ${index}`);
  }
  await Promise.all(range(18).map(handle));
  // This request comes after the second batch has started, so it belongs to a third.
  await handle(18);
  await new Promise(setImmediate);

  const batch = (indexes: number[]) => [
    ...indexes.map((index) => `check ${index}`),
    ...indexes.map((index) => `run ${index}`),
    "end",
  ];
  expect(events).toEqual([...batch(range(16)), ...batch([16, 17]), ...batch([18])]);
});

test("a burst of quick calls stays under --max-concurrent, and each gets its own answer and audit line", async () => {
  const { url, calls } = await host(["--max-concurrent", "16"]);
  const agent = new Agent({ keepAlive: true });
  onTestFinished(() => agent.destroy());
  function greet(id: number) {
    const [body, own] = modern(id, "tools/call", { name: "greet", arguments: { name: `guest ${id}` } });
    const headers = { ...own, Authorization: `Bearer ${tokens.ana}`, "Content-Type": "application/json" };
    return new Promise((resolve, reject) =>
      httpRequest(url, { method: "POST", headers, agent }, resolve).on("error", reject).end(body),
    ).then(json);
  }

  // The first burst opens the connections, so all of the second arrives in one turn of the event loop.
  for (const burst of [1, 2]) {
    expect(await Promise.all(range(40).map(greet))).toMatchObject(
      range(40).map((id) => ({ id, result: { content: [{ text: `Hello, guest ${id}` }] } })),
    );
    expect(calls()).toHaveLength(40 * burst);
  }
});
