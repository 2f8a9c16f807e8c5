import fc from "fast-check";
import { expect, test } from "vitest";
import { serve } from "../../packages/server-filesystem/test/serve.ts";
import { fuzz, soup } from "./fuzz.ts";

const FILES = {
  "d/f": "plain",
  ".env": "CANARY",
  "../secret": "CANARY",
  out: { link: ".." },
  "d/loop": { link: "loop" },
};
const NAMES = [
  "d",
  "f",
  ".env",
  ".ENV",
  "secret",
  "out",
  "loop",
  "root",
  "/",
  "/",
  "/",
  "..",
  ".",
  "~",
  "\\",
  " ",
  "%2e",
  "%2F",
  "%00",
  "%",
  "?",
  "#",
  "\0",
];
const GLOBS = [..."*?[]{}(),!@+|-^\\/.".split(""), "**", "d", "f", "1..9", "[:alpha:]"];

test("no path, URI, glob or cursor shows a secret or meets an unforeseen error", async () => {
  const { client, root } = await serve(FILES);
  await fuzz(
    fc.tuple(soup(NAMES, 8), soup(GLOBS, 8), soup(["0:", "1:", "d", "/", "..", "f", "-1"], 5)),
    async ([path, glob, cursor]) => {
      const results = await Promise.allSettled([
        client.call("read_text_file", { path: `./${path}` }),
        client.call("search_files", { path: ".", pattern: glob }),
        client.sdk.readResource({ uri: `file://${root}/${path}` }),
        client.sdk.listResources({ cursor: Buffer.from(cursor).toString("base64url") }),
      ]);
      expect(JSON.stringify(results.map(({ value, reason }) => value ?? reason.message))).not.toMatch(
        /CANARY|Internal error/,
      );
    },
  );
});
