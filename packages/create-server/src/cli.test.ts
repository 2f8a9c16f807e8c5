import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { importsOf } from "../templates/sources.ts";
import { SOURCES } from "./template.ts";

const cli = fileURLToPath(new URL("../dist/cli.js", import.meta.url));

function setUp() {
  const cwd = fs.mkdtempSync(join(homedir(), "create-"));
  const run = (...args: string[]) =>
    spawnSync(process.execPath, [cli, ...args], { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
  return { cwd, run, read: (path: string) => fs.readFileSync(join(cwd, path), "utf8") };
}

test.each([[[]], ...SOURCES.map((from) => [["--from", from]])])(
  "with %j, the project is renamed and refers to nothing outside it",
  (args) => {
    const { cwd, run, read } = setUp();
    expect(run("mine", ...args)).toMatchObject({ status: 0, stdout: expect.stringContaining("cd mine\n") });
    expect(read("mine/src/server.ts")).toContain('name: "mine"');

    const { scripts, dependencies, devDependencies } = JSON.parse(read("mine/package.json"));
    expect(scripts.build).toMatch(/^tsx tooling\/build\/bundle\.ts .*--library$/);
    const declared = Object.keys({ ...dependencies, ...devDependencies });
    const paths = fs
      .readdirSync(join(cwd, "mine"), { recursive: true })
      .filter((path) => /^(?!vendor).*\.(ts|json)$|\.md$/.test(path));
    for (const path of paths) {
      const text = read(join("mine", path));
      if (!path.startsWith("vendor"))
        expect(text, path).not.toMatch(
          /__SERVER_NAME__|"workspace:|plugboard-(filesystem|sqlite|github|slack|starter|api)|setFlagsFromString|small-heap/,
        );
      const prose = text.replace(/^```[^]*?^```|`[^`\n]*`/gm, "");
      const links = [...prose.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map((match) => `./${match[1]}`);
      for (const target of path.endsWith(".md") ? links : importsOf(text)) {
        if (target.endsWith("cli.js")) continue;
        if (target.startsWith("."))
          expect(fs.existsSync(join(cwd, "mine", dirname(path), target)), [path, target].join(": ")).toBe(
            true,
          );
        else if (!target.startsWith("node:"))
          expect(declared, path).toContain(/^(@[^/]+\/)?[^/]+/.exec(target)[0]);
      }
    }
  },
);

test.each([
  ["My Café.v2", "My Café.v2", "my-cafe-v2"],
  ["deep/er/notes", "deep/er/notes", "notes"],
  ["@acme/notes", "notes", "@acme/notes"],
  ["empty", "empty", "empty"],
])("%s is made in %s, and called %s", (target, folder, name) => {
  const { cwd, run, read } = setUp();
  fs.mkdirSync(join(cwd, "empty"));
  run(target);
  expect(JSON.parse(read(`${folder}/package.json`)).name).toBe(name);
});

test.each([
  [["full"], "not an empty folder"],
  [["full/.kept"], "not an empty folder"],
  [["new", "--from", "gitub"], "Did you mean github"],
  [["new", "--form", "github"], "--form"],
  [["日本"], "needs a letter"],
  [["x".repeat(36)], "35 characters"],
  [[], "Usage"],
])("%j is refused, and nothing is written", (args, cause) => {
  const { cwd, run } = setUp();
  fs.mkdirSync(join(cwd, "full"));
  fs.writeFileSync(join(cwd, "full/.kept"), "");
  expect(run(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(fs.readdirSync(cwd, { recursive: true })).toEqual(["full", join("full", ".kept")]);
});
