import { describe, expect, test } from "vitest";
import { demo } from "../../test/demo.ts";
import { combinations, connect } from "../testing/index.ts";

describe.each(combinations)("$era over $transport", (combination) => {
  test("resources are read by fixed URI and by template", async () => {
    await using client = await connect(demo().server, combination);
    const read = async (uri) => (await client.sdk.readResource({ uri })).contents[0];
    expect(await read("note://my%20shelf/a/b")).toEqual({
      uri: "note://my%20shelf/a/b",
      text: "my shelf: a/b",
    });
    expect(await read("demo://logo")).toEqual({
      uri: "demo://logo",
      mimeType: "image/png",
      blob: btoa("logo"),
    });
    await expect(read("note://a/100%")).rejects.toThrow("%25");
    const { text } = await read("note://a/long");
    expect(text.length).toBeLessThanOrEqual(40_000);
    expect(text).toMatch(/characters are left out\.\]$/);
  });

  test("the listing pages through every definition", async () => {
    await using client = await connect(demo().server, combination);
    const uris = [];
    let cursor;
    do {
      const page = await client.sdk.listResources(cursor && { cursor });
      uris.push(...page.resources.map(({ uri }) => uri));
      cursor = page.nextCursor;
    } while (cursor);
    expect(uris).toEqual(["note://a/0", "note://a/1", "note://a/2", "demo://logo"]);
  });

  test("prompts list their arguments and validate them", async () => {
    await using client = await connect(demo().server, combination);
    expect((await client.sdk.listPrompts()).prompts[0].arguments).toEqual([
      { name: "file", description: "What to review", required: true },
      { name: "tone", required: false },
    ]);
    const get = (args) => client.sdk.getPrompt({ name: "review", arguments: args });
    expect((await get({ file: "a.ts" })).messages).toEqual([
      { role: "user", content: { type: "text", text: "Give a kind review of a.ts" } },
    ]);
    await expect(get({ file: "a.ts", tone: "rude" })).rejects.toThrow("tone");
    await expect(get({ file: "x".repeat(50_000) })).rejects.toThrow("too large");
  });

  test("arguments of prompts and templates complete", async () => {
    await using client = await connect(demo().server, combination);
    const complete = async (ref, name, value, context?) =>
      (await client.sdk.complete({ ref, argument: { name, value }, context })).completion;
    const review = { type: "ref/prompt", name: "review" };
    expect((await complete(review, "file", "main")).values).toEqual(["main.ts"]);
    expect((await complete(review, "tone", "B")).values).toEqual(["blunt"]);
    expect((await complete(review, "constructor", "")).values).toEqual([]);
    const note = { type: "ref/resource", uri: "note://{shelf}/{+title}" };
    const titles = await complete(note, "title", "t", { arguments: { shelf: "s" } });
    expect([titles.values[0], titles.values.length, titles.total, titles.hasMore]).toEqual([
      "s-t0",
      100,
      150,
      true,
    ]);
  });
});
