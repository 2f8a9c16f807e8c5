import { expect, test } from "vitest";
import { demo } from "../../test/demo.ts";
import { contract } from "./index.ts";

const { server, changes } = demo();
const fixture = {
  call: ["greet", { name: "Ada" }],
  resource: { uri: "note://a/b", change: () => changes.emit("note://a/b") },
};

for (const { name, run } of contract(server, () => fixture)) test(name, run);

test("the contract fails a server whose sample call does", async () => {
  const checks = contract(server, () => ({ ...fixture, call: ["fail", { kind: "tool", detail: "broken" }] }));
  await expect(checks.find(({ name }) => name.includes("many calls")).run()).rejects.toThrow("broken");
});
