// Rewrites the tables between <!-- generated:NAME --> and <!-- /generated --> from the definitions.
// With --check it writes nothing, and fails if any is out of date.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import type { AnyServer } from "@plugboard/server-kit";
import { optionTable, secretTable, toolTable } from "./tables.ts";

const root = new URL("../../", import.meta.url);
const pages = new Map<string, Record<string, string>>([
  ["packages/server-kit/README.md", { options: optionTable() }],
  ["docs/security.md", { secrets: secretTable() }],
]);
for (const name of readdirSync(new URL("packages/", root))) {
  const definition = new URL(`packages/${name}/src/server.ts`, root);
  if (!existsSync(definition)) continue;
  const { server } = (await import(definition.href)) as { server: AnyServer };
  pages.set(`packages/${name}/README.md`, { tools: toolTable(server), options: optionTable(server) });
}

for (const [page, tables] of pages) {
  const before = readFileSync(new URL(page, root), "utf8");
  let after = before;
  for (const [name, table] of Object.entries(tables)) {
    const section = new RegExp(`(<!-- generated:${name} -->)[^]*?(<!-- /generated -->)`);
    if (!section.test(after)) throw new Error(`${page} has no place for the table "${name}".`);
    after = after.replace(section, (_, start: string, end: string) => `${start}\n${table}\n${end}`);
  }
  if (after === before) continue;
  if (process.argv.includes("--check")) {
    console.error(`${page} is out of date. Run the "fix" script.`);
    process.exitCode = 1;
  } else writeFileSync(new URL(page, root), after);
}
