import { allPages } from "@plugboard/server-kit/testing";
import { expect, test } from "vitest";
import { numbered, serve } from "../../test/serve.ts";

test("one failure does not stop the rest", async () => {
  const { client } = await serve({ a: "A", ".env": "KEY=1", b: "B" });
  const sections = (await client.text("read_multiple_files", { paths: ["a", "missing", ".env", "b"] })).split(
    "\n---\n",
  );
  expect(sections).toEqual([
    "a:\nA\n",
    expect.stringMatching(/^missing: Error - No such file/),
    expect.stringMatching(/^\.env: Error - Access denied/),
    "b:\nB\n",
  ]);
});

test("long files share the result, and do not crowd out a short one", async () => {
  const { client } = await serve({ one: numbered(50_000), two: numbered(50_000), short: "S" });
  const text = await client.text("read_multiple_files", { paths: ["one", "two", "short"] });
  expect(text.match(/call read_text_file with \{"path":"(one|two)","offset":\d{3,}\}/g)).toHaveLength(2);
  expect(text.endsWith("short:\nS\n")).toBe(true);
});

test.each([60, 200])("each of %i files is read, over as many calls as it takes", async (count) => {
  const paths = Array.from({ length: count }, (_, n) => `a-folder-with-a-long-name/file-${n}`);
  const { client } = await serve(
    Object.fromEntries(paths.map((path) => [path, "some words\n".repeat(6000 / count)])),
  );
  const pages = await allPages(client, "read_multiple_files", { paths });
  expect(pages.join("\n").match(/file-\d+(?=:\n)/g)).toHaveLength(count);
  expect(pages.length).toBeGreaterThan(1);
});

test("a file that one read would show whole is never shown in part", async () => {
  const { client } = await serve({ a: numbered(2000), b: numbered(2000) });
  const pages = await allPages(client, "read_multiple_files", { paths: ["a", "b"] });
  expect(pages.map((page) => page.trimEnd())).toEqual(
    ["a", "b"].map((name) => `${name}:\n${numbered(2000).trimEnd()}`),
  );
});

test("with more paths than a note can repeat, following the notes still gives every file", async () => {
  const paths = Array.from({ length: 200 }, (_, n) => `${"long-folder-name/".repeat(7)}file-${n}`);
  const { client } = await serve(Object.fromEntries(paths.map((path) => [path, "some words\n".repeat(140)])));
  let all = "";
  for (let args = { paths }; args; ) {
    const text = await client.text("read_multiple_files", args);
    const [, next, added] = /with (\{[^\n]*\})( added to the same arguments)?\]$/.exec(text) ?? [];
    all += text;
    args = next && { ...(added && args), ...JSON.parse(next) };
  }
  expect(all.match(/file-\d+(?=:\n)/g)).toHaveLength(200);
});
