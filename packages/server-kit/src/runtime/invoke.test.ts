import { expect, test } from "vitest";
import { Caller } from "./caller.ts";
import { invoke } from "./invoke.ts";

test("a call that is cancelled as it gets its slot ends, even if its client is not reading", async () => {
  const controller = new AbortController();
  const incoming = {
    caller: new Caller("ana"),
    signal: controller.signal,
    writable: () => new Promise(() => {}),
  };
  const call = invoke({ settings: { callTimeout: 60 } }, incoming, () => "ran", { budget: {} });
  controller.abort();
  await expect(call).rejects.toThrow("cancelled");
});
