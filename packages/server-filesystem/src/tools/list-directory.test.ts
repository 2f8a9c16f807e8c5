import { allPages } from "@plugboard/server-kit/testing";
import { expect, test } from "vitest";
import { serve } from "../../test/serve.ts";

test("a link is marked, and nothing about its target is shown", async () => {
  const { client } = await serve({ f: "F", "../private/big": "x".repeat(5000), out: { link: "../private" } });
  expect(await client.text("list_directory", { path: "." })).toBe("[FILE] f\n[LINK] out");
  expect(await client.text("list_directory_with_sizes", { path: "." })).toMatch(
    /\[LINK\] out +\n\nTotal: 1 files, 0 directories, 1 links\nCombined size: 1 B$/,
  );
  expect(JSON.parse(await client.text("directory_tree", { path: "." }))[1]).toEqual({
    name: "out",
    type: "symlink",
  });
  expect(await client.text("search_files", { path: ".", pattern: "big" })).toBe("No matches found");
});

test("a name cannot pass for two entries", async () => {
  const { client } = await serve({ "a\n[FILE] b": "" });
  expect(await client.text("list_directory", { path: "." })).toBe('[FILE] "a\\n[FILE] b"');
});

test.each(["list_directory", "list_directory_with_sizes"])(
  "%s pages through a large folder",
  async (tool) => {
    const names = Array.from({ length: 3000 }, (_, n) => `entry-${String(n).padStart(5, "0")}.txt`);
    const { client } = await serve(Object.fromEntries(names.map((name) => [name, ""])));
    const pages = await allPages(client, tool, { path: "." });
    expect(pages.length).toBeGreaterThan(1);
    expect(pages.join("\n").match(/entry-\S+/g)).toEqual(names);
  },
);

test("a file is not a directory", async () => {
  const { client } = await serve({ f: "" });
  expect(await client.error("list_directory", { path: "f" })).toContain("not a directory");
  expect(await client.error("create_directory", { path: "f" })).toContain("not a directory");
});
