import { readdirSync } from "node:fs";
import { expect, test } from "vitest";

const packages = new URL("../../packages/", import.meta.url);
const folders = readdirSync(packages).filter((name) => name.startsWith("server-") && name !== "server-kit");

test.each([...folders, "create-server/starter", "create-server/api"])(
  "every tool of %s has a short title of its own",
  async (folder) => {
    const { server } = await import(new URL(`${folder}/src/server.ts`, packages).href);
    expect(server.tools.length).toBeGreaterThan(0);
    for (const { name, title = "" } of server.tools) expect(title, name).toMatch(/^[A-Z][^_.]{2,39}$/);
    expect(new Set(server.tools.map(({ title }) => title)).size).toBe(server.tools.length);
  },
);

test.each([...folders, "create-server/starter"])(
  "every resource and prompt of %s has a short title",
  async (folder) => {
    const { server } = await import(new URL(`${folder}/src/server.ts`, packages).href);
    const definitions = [...server.resources, ...(server.prompts ?? [])];
    expect(definitions.length).toBeGreaterThan(0);
    for (const { name, title = "" } of definitions) expect(title, name).toMatch(/^[A-Z][^_.]{2,39}$/);
  },
);
