import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { canRead, canWrite, complete } from "../../test/routes.ts";
import { open, program, workspace } from "../../test/serve.ts";

describe.each(["2025", "2026"])("the roots of a %s client", (era) => {
  const files = { "a/f": "A", "a/sub/f": "S", "b/f": "B" };

  test("never widen the command line's folders", async () => {
    const { at, uri } = workspace(files);
    const client = await open({ era, args: [at("a")], roots: () => [{ uri: uri("b") }] });
    expect([await canRead(client, at("a/f")), await canRead(client, at("b/f"))]).toEqual([true, false]);
  });

  test("are the sandbox when there are no folders; the first call waits for them, and a change counts at once", async () => {
    const { at, uri } = workspace(files);
    let root = "a";
    const client = await open({ era, roots: () => sleep(100, [{ uri: uri(root) }, { uri: uri("gone") }]) });
    expect([await canRead(client, at("a/f")), await canRead(client, at("b/f"))]).toEqual([true, false]);
    root = "b";
    await client.rootsChanged();
    expect([await canRead(client, at("a/f")), await canWrite(client, at("b/g"))]).toEqual([false, true]);
    expect((await client.sdk.readResource({ uri: uri("b/f") })).contents[0].text).toBe("B");
    // A 2026 client cannot be asked for a listing or a completion.
    expect((await client.sdk.listResources()).resources).toHaveLength(era === "2025" ? 2 : 0);
    expect(await complete(client, at("b/f"))).toHaveLength(era === "2025" ? 1 : 0);
  });

  test.each(["stdio", "http"])("narrow the folders under --follow-roots, over %s", async (transport) => {
    const { at, uri } = workspace({ ...files, "a/sub/hidden": "" });
    const roots = () => [{ uri: uri("a/sub") }, { uri: uri("b") }];
    const client = await open({
      era,
      transport,
      args: ["--follow-roots", "--deny", "sub/hidden", at("a")],
      roots,
    });
    const readable = await Promise.all(
      ["a/sub/f", "a/f", "b/f", "a/sub/hidden"].map((name) => canRead(client, at(name))),
    );
    expect(readable).toEqual([true, false, false, false]);
  });

  test("do not disturb the order of writes", async () => {
    const { uri, read } = workspace({ f: "0" });
    const client = await open({ era, roots: () => [{ uri: uri(".") }] }, program);
    const step = (n) =>
      client.text("edit_file", { path: "f", edits: [{ oldText: String(n), newText: String(n + 1) }] });
    await Promise.all(Array.from({ length: 100 }, (_, n) => step(n)));
    expect(read("f")).toBe("100");
  });

  test("cannot be led outside by moving a link to where one is expected", async () => {
    const { uri } = workspace({ "a/link": { link: "../b" }, "b/f": "B" });
    const client = await open({ era, roots: () => [{ uri: uri("a") }, { uri: uri("a/later") }] });
    expect(await client.error("move_file", { source: "link", destination: "later" })).toContain(
      "allowed directory",
    );
  });

  test("grant nothing when there are none, and the error says what to do", async () => {
    const { at } = workspace(files);
    for (const roots of [undefined, () => []]) {
      const client = await open({ era, roots });
      expect(await client.error("read_text_file", { path: at("a/f") })).toMatch(
        /no allowed directories.*command line/,
      );
    }
  });
});
