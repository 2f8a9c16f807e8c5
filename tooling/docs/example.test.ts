import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { combinations, connect } from "@plugboard/server-kit/testing";
import { expect, test } from "vitest";

const kit = new URL("../../packages/server-kit/", import.meta.url);

test.each(combinations)(
  "the kit's first example is a whole server, in $era over $transport",
  async (combination) => {
    const [, source] = /```ts\n([^]*?)```/.exec(readFileSync(new URL("README.md", kit), "utf8"));
    expect(source.split("\n").length).toBeLessThan(20);

    const project = join(homedir(), `${combination.era}-${combination.transport}`);
    mkdirSync(join(project, "node_modules/@plugboard"), { recursive: true });
    symlinkSync(fileURLToPath(kit), join(project, "node_modules/@plugboard/server-kit"), "junction");
    symlinkSync(
      fileURLToPath(new URL("node_modules/zod", kit)),
      join(project, "node_modules/zod"),
      "junction",
    );
    writeFileSync(join(project, "server.mts"), source);

    await using client = await connect([process.execPath, join(project, "server.mts")], combination);
    expect(await client.text("add", { a: 2, b: 3 })).toBe("5");
  },
);
