import { posix, win32 } from "node:path";
import { expect, test } from "vitest";
import { compileGlob } from "./glob.ts";
import { Rules } from "./rules.ts";

const bases = [{ path: "/real/build", spellings: ["/link", "/real/build"], readOnly: false }];
const access = (name: string, settings = {}) =>
  new Rules(settings, posix).judge(`/real/build/${name}`, bases).access;

test.each([
  ".env",
  "app/.ENV",
  ".env.local",
  ".env.production",
  "prod.env",
  ".envrc",
  ".env~",
  ".env copy",
  ".credentials.json.swp",
  ".git/worktrees/w/modules/m/config",
  "#.env#",
  ".envrc.local",
  "prod.env.local",
  ".claude/backups/.claude.json.backup.17",
  "terraform.tfstate.17.backup",
  ".git/worktrees/w/config.worktree",
  "prod.kubeconfig",
  ".npmrc.bak",
  ".ssh",
  ".ssh/known_hosts",
  ".ssh/id_rsa.pub",
  "keys/id_ed25519",
  "tls/server.key",
  "cert.pem",
  ".aws/credentials",
  ".aws/.env.example",
  ".config/gcloud/a/b",
  ".kube/config",
  ".docker/config.json",
  ".npmrc",
  ".netrc",
  ".git-credentials",
  ".git/config",
  "sub/.git/modules/a/b/config",
  "mirror.git/config",
  ".mcp.json",
  ".cursor/mcp.json",
  ".vscode/mcp.json",
  "Claude/claude_desktop_config.json",
  ".codex/config.toml",
  ".opencode/opencode.jsonc",
  ".local/share/opencode/auth.json",
  ".local/share/opencode/mcp-auth.json",
  ".copilot/config.json",
  ".copilot/mcp-oauth-config/a.tokens.json",
])("%s is withheld", (name) => {
  expect(access(name)).toBe("withheld");
});

test.each([
  ".env.example",
  ".env.local.sample",
  "example.env",
  "src/env.ts",
  "environment.md",
  "id_rsa.pub",
  "keyboard.ts",
  "id_rsa_parser.py",
  ".env.d.ts",
  "src/gcloud/credentials.go",
  ".gitignore",
  ".github/config",
  "config",
  "src/proc/a.ts",
  "aws/main.tf",
  "a.key/readme.md",
])("%s is open", (name) => {
  expect(access(name)).toBe("open");
});

test("the rest of .git can be read and not written", () => {
  expect([".git", ".git/HEAD", "sub/.GIT/hooks/pre-commit"].map((name) => access(name))).toEqual(
    Array(3).fill("read-only"),
  );
});

test.each([
  [{ deny: ["*.log"] }, "a/b.LOG", "withheld"],
  [{ deny: ["private"] }, "a/private/b", "withheld"],
  [{ deny: ["docs/private/"] }, "docs/private/b", "withheld"],
  [{ deny: ["./docs/**"] }, "docs/a/b", "withheld"],
  [{ deny: ["**/secret/**"] }, "secret/a", "withheld"],
  [{ deny: ["/docs"] }, "docs/a", "withheld"],
  [{ deny: ["/link/docs"] }, "docs/a", "withheld"],
  [{ deny: ["docs/private"] }, "a/docs/private", "open"],
  [{ deny: ["build"] }, "a", "open"],
  [{ allow: [".env"] }, "a/.env", "allowed"],
  [{ allow: [".env"] }, ".env.local", "withheld"],
  [{ allow: [".git/hooks/*"] }, ".git/hooks/pre-commit", "allowed"],
  [{ allow: [".ssh"] }, ".ssh/id_rsa", "allowed"],
  [{ allow: [".ssh"] }, ".ssh/config", "open"],
  [{ allow: [".env"] }, ".env/lib/.npmrc", "withheld"],
  [{ deny: ["app/[user-id]/**"] }, "app/[user-id]/x.ts", "withheld"],
  [{ allow: [".git"] }, ".git/HEAD", "open"],
  [{ allow: [".git"] }, ".git/config", "withheld"],
  [{ allow: ["app"] }, "app/.env", "withheld"],
  [{ allow: [".env*"], deny: [".env.prod"] }, ".env.prod", "withheld"],
  [{ allow: ["**"], privateFiles: ["/real/build/token"] }, "token", "withheld"],
])("under %j, %s is %s", (settings, name, expected) => {
  expect(access(name, settings)).toBe(expected);
});

test("the rules hold for Windows paths", () => {
  const rules = new Rules({ deny: ["docs\\private", "C:\\Work\\x"] }, win32);
  const roots = [{ path: "C:\\Work", spellings: ["C:\\Work"], readOnly: false }];
  const names = [".ENV", ".SSH\\a", "Docs\\Private\\a", "x\\y", ".Git\\HEAD", "a.txt"];
  expect(names.map((name) => rules.judge(`c:\\work\\${name}`, roots).access)).toEqual([
    "withheld",
    "withheld",
    "withheld",
    "withheld",
    "read-only",
    "open",
  ]);
});

test.each([
  ["*.{ts,js}", "a/.b.TS"],
  ["app/(auth)/*.tsx", "app/(auth)/page.tsx"],
  ["[id].tsx", "pages/[id].tsx"],
  ["caf\u00e9*", "cafe\u0301.txt"],
  ["@(a|b).md", "x/b.md"],
  ["c++*", "c++.txt"],
  ["*(1).txt", "file (1).txt"],
  ["[!n]*", "a.txt"],
  ["f{1..10}.txt", "f10.txt"],
  ["**/(a)/[...s]/*", "app/(a)/[...s]/p.tsx"],
  ["app/[id]/*", "app/[id]/p.tsx"],
  ["**/private{,**}", "x/private/plan.txt"],
  ["**/@(keys|certs)**", "x/keys/a.txt"],
  ["**/*a*/**/*b*c*", "x/bab/y/abc"],
])("the glob %s matches %s", (pattern, path) => {
  expect(compileGlob(pattern)([path, "other/name"])).toEqual([true, false]);
});

test("a glob that backtracks is stopped", () => {
  expect(() => compileGlob(`${"*a".repeat(20)}*b`)(["a".repeat(200)])).toThrow("takes too long");
});
