import { cpSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { clientOf, newFolder, startHub, TOKENS } from "../test/hub.ts";

const env = { MCP_AUTH_TOKENS: `ana=${TOKENS.ana}` };
const kit = fileURLToPath(new URL("../../../packages/server-kit", import.meta.url));

const SHOP = `
import { defineResource, defineServer, defineTool, NotConnected, ToolError, UsageError } from ${JSON.stringify(`${kit}/dist/index.js`)};
import * as z from "zod";
export const server = defineServer({
  name: "shop",
  version: "1.0.0",
  options: {
    stock: { schema: z.int().default(1), description: "How many there are" },
    key: { schema: z.string().optional(), secret: true, env: "SHOP_KEY", description: "A key" },
  },
  setup({ options }) {
    if (options.stock < 0) throw new UsageError("The stock cannot be negative.");
    return { options };
  },
  tools: [
    defineTool({
      name: "order", description: "Order.", effect: "write",
      input: z.object({ count: z.int().describe("How many") }),
      run({ count }, { options, caller }) {
        if (count > options.stock) throw new ToolError(\`Only \${options.stock} are left.\`);
        return \`\${caller} ordered \${count} with \${options.key}\`;
      },
    }),
  ],
  resources: [
    defineResource({
      name: "order", uri: "shop://{id}", description: "An order.", read: () => "",
      list() { throw new NotConnected("Connect first."); },
    }),
  ],
});`;

/** The hub's bundle holds one copy of the kit and zod. The module loads others. */
function folderWith(source: string) {
  const folder = newFolder();
  mkdirSync(join(folder, "node_modules"));
  const zod = realpathSync(join(kit, "node_modules/zod"));
  cpSync(zod, join(folder, "node_modules/zod"), {
    recursive: true,
    filter: (path) => !/\.(c?ts|cjs)$/.test(path),
  });
  writeFileSync(join(folder, "server.mjs"), source);
  return folder;
}

test("a module with its own kit and zod gets its options, and its errors reach the model", async () => {
  const servers = { shop: { module: "./server.mjs", stock: 3 }, filesystem: { dirs: ["."] } };
  const folder = folderWith(SHOP);
  const { url } = await startHub({ servers }, { folder, env: { ...env, SHOP_KEY: "key-0123456789" } });
  for (const era of ["2025", "2026"]) {
    const shop = await clientOf(`${url}/shop/mcp`, TOKENS.ana, { era });
    expect(await shop.text("order", { count: "2" })).toBe("token:ana ordered 2 with [secret]");
    expect(await shop.text("order", { count: 4 })).toBe("Only 3 are left.");
    expect(await shop.text("order", { count: "many" })).toMatch(/count.*(number|integer)/);
    expect(await shop.resources()).toEqual([]);
  }
  const files = await clientOf(`${url}/filesystem/mcp`, TOKENS.ana);
  expect(await files.text("write_file", { path: "server.mjs", content: "" })).toContain("Access denied");

  const negative = { shop: { module: "server.mjs", stock: -1 } };
  await expect(startHub({ servers: negative }, { folder, env })).rejects.toThrow(
    /Exit 2: .*shop: The stock cannot/,
  );
});

test("two modules cannot read their secrets from one variable", async () => {
  const folder = folderWith(SHOP);
  writeFileSync(join(folder, "other.mjs"), SHOP);
  const servers = { shop: { module: "./server.mjs" }, other: { module: "./other.mjs" } };
  const settings = { folder, env: { ...env, SHOP_KEY: "key-0123456789", OTHER_KEY: "key-9876543210" } };
  await expect(startHub({ servers }, settings)).rejects.toThrow(/shop and servers.other .* SHOP_KEY/);

  writeFileSync(join(folder, "other.mjs"), SHOP.replace("SHOP_KEY", "OTHER_KEY"));
  const { url } = await startHub({ servers }, settings);
  const other = await clientOf(`${url}/other/mcp`, TOKENS.ana);
  expect(await other.text("order", { count: 1 })).toContain("ordered 1");
});

test.each([
  [{ module: "./missing.js" }, "", "there is no file"],
  [{ module: "." }, "", /is a folder.*lib\/server\.js/],
  [{ module: "./dist/cli.js" }, "", /is a program.*lib\/server\.js/],
  [{ module: "./server.mjs" }, "export default {};", /does not export `server`.*lib\/server\.js/],
  [{ module: "./server.mjs" }, 'import "not-installed";', "could not be loaded: Cannot find package"],
  [{ module: "./server.mjs", type: "sqlite" }, "", "not both"],
])("the entry %j with the source %j stops the start", async (shop, source, message) => {
  const folder = newFolder();
  writeFileSync(join(folder, "server.mjs"), source);
  await expect(startHub({ servers: { shop } }, { folder, env })).rejects.toThrow(message);
});
