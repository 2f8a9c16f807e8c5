import { continuationOf } from "@plugboard/server-kit/testing";
import { expect, test } from "vitest";
import { serve } from "../../test/serve.ts";

const many = (count, name) => Object.fromEntries(Array.from({ length: count }, (_, n) => [name(n), ""]));

test("depth limits it, and its notes stay out of the JSON", async () => {
  const { client } = await serve({ ".gitignore": "node_modules", "node_modules/x": "", "a/b/c": "" });
  const { content } = await client.call("directory_tree", { path: ".", depth: 2, excludePatterns: [".*"] });
  expect(JSON.parse(content[0].text)).toEqual([
    { name: "a", type: "directory", children: [{ name: "b", type: "directory" }] },
  ]);
  expect(content[1].text).toMatch(/"node_modules".*includeIgnored/);
  expect(await client.text("directory_tree", { path: ".", includeIgnored: true })).toContain('"name":"x"');
});

test("too large a tree keeps every top folder, and says where to go on", async () => {
  const { client, at } = await serve(many(3000, (n) => `folder-${n % 30}/file-${n}.txt`));
  const { content, text } = await client.call("directory_tree", { path: "." });
  const tree = JSON.parse(content[0].text);
  expect(tree).toHaveLength(30);
  expect(new Set(tree.map(({ children }) => children?.length))).toEqual(new Set([100, undefined]));
  expect(continuationOf(text).args).toEqual({ path: at(tree.find(({ children }) => !children).name) });
  expect(text.length).toBeLessThanOrEqual(40_000);
});

test("a top folder that is too wide points to list_directory", async () => {
  const { client } = await serve(many(2000, (n) => `file-${n}.txt`));
  expect(await client.text("directory_tree", { path: "." })).toContain(
    'call list_directory with {"path":"."}',
  );
});
