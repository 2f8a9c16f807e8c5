import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { fake as fakeGitHub, repo } from "../../packages/server-github/test/serve.ts";
import { fake as fakeSlack, WRITES } from "../../packages/server-slack/test/serve.ts";

/** The scripts run from source, and start much faster from Node's compile cache. */
const NODE_COMPILE_CACHE = fileURLToPath(new URL("../node_modules/.cache/compiled", import.meta.url));

const run = (script, args, env) =>
  promisify(execFile)(process.execPath, [fileURLToPath(new URL(script, import.meta.url)), ...args], {
    env: { ...env, NODE_COMPILE_CACHE },
  });

const smokeGitHub = (github, ...args) =>
  run("github.ts", args, { GITHUB_API_URL: github.url, GITHUB_TOKEN: github.tokens.octo });

test("GitHub's fails on what is missing, skips what is turned off, and only reads", async () => {
  const github = await fakeGitHub();
  const { code, stdout } = await smokeGitHub(github, repo).catch((error) => error);
  expect(code).toBe(1);
  expect(stdout).toContain("FAILED list_issues");
  expect(stdout).not.toMatch(/^FAILED list_(alerts|discussions|projects|notifications)/m);
  expect(stdout).toMatch(/^skipped list_discussions .*turned off/m);
  await expect(smokeGitHub(github, repo, "--write")).rejects.toThrow('"scratch" in its name');
  expect(
    github.requests.filter(({ method, body }) => method !== "GET" && !body.query?.startsWith("query")),
  ).toEqual([]);
});

test("GitHub's passes every read and write on a scratch repository, and leaves its default branch alone", async () => {
  const github = await fakeGitHub();
  const scratch = "octo/scratch";
  await github.api("POST", "/user/repos", { name: "scratch", auto_init: true });
  await github.api("PATCH", `/repos/${scratch}`, { has_discussions: true });
  const sha = await github.commit(scratch, "main", { "a.txt": "a\n" });
  await github.addRun(scratch, { sha, jobs: [{ name: "test", steps: [{ name: "Test", log: "Passed" }] }] });
  await github.addNotification(scratch, { title: "Hello" });
  github.addProject({ owner: "octo", title: "Scratch board", repos: [scratch] });
  github.addProject({ owner: "octo", title: "Real work", repos: [scratch] });
  for (const scanner of ["dependabot", "code-scanning", "secret-scanning"])
    await github.addAlert(scratch, scanner);

  const { stdout } = await smokeGitHub(github, scratch, "--write").catch((error) => error);
  // The only discussion is closed, so the search for open ones finds none.
  expect(stdout.match(/^(?!ok ).+/gm)).toEqual([
    expect.stringMatching(/^skipped list_discussions .*is:open/),
  ]);
  expect(stdout).toContain('update_project_items {"project":"octo/1"');
  expect(stdout.match(/^ok /gm)).toHaveLength(63);
  expect((await github.api("GET", `/repos/${scratch}/git/ref/heads/main`)).object.sha).toBe(sha);
});

test("Slack's fails on an empty channel, passes on one in use, and only reads", async () => {
  const slack = await fakeSlack();
  const smoke = () =>
    run("slack.ts", ["general"], { SLACK_API_URL: slack.url, SLACK_USER_TOKEN: slack.tokens.user });
  await expect(smoke()).rejects.toMatchObject({
    code: 1,
    stdout: expect.stringContaining("FAILED slack_read"),
  });
  slack.addFile({ name: "a.txt", content: "A", channel: "general", text: "Here" });
  expect((await smoke()).stdout.match(/^ok /gm)).toHaveLength(13);
  expect(slack.requests.filter(({ method }) => WRITES.test(method))).toEqual([]);
});
