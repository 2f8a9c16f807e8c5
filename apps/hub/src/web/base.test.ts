import { expect, test } from "vitest";
import { browserOn, clientOf, formIn, TOKENS, team } from "../../test/hub.ts";
import { startInProcess } from "../../test/in-process.ts";

const env = { MCP_AUTH_TOKENS: `ana=${TOKENS.ana}` };

test("a hub that listens on all addresses builds its links from the one that the browser used", async () => {
  const own = await startInProcess(
    { host: "0.0.0.0", servers: { files: { type: "filesystem", dirs: ["."] } } },
    env,
  );
  expect(own).toMatch(/^http:\/\/127\.0\.0\.1:/);
  const url = own.replace("127.0.0.1", "127.0.0.2");
  const browser = browserOn(url);
  const home = await browser.open("/");
  const [action, fields] = formIn(home.text, "Sign in");
  const pages = [
    home,
    await browser.submit(action, { ...fields, token: "mistyped" }),
    await browser.submit(action, { ...fields, token: TOKENS.ana }),
    await browser.press("/", "Sign out"),
    await browser.open("/nowhere", { headers: { Accept: "text/html" } }),
  ];
  expect(pages[2].text).toContain(`${url}/files/mcp`);
  for (const { text } of pages) expect(new Set(text.match(/http:\/\/[\d.:]+/g))).toEqual(new Set([url]));
  const behindTls = await browser.open("/", { headers: { "X-Forwarded-Proto": "https" } });
  expect(formIn(behindTls.text, "Sign in")[0]).toBe(`${url.replace("http", "https")}/sign-in`);
});

test("personal accounts on 0.0.0.0 work from the hub's own machine without a publicUrl", async () => {
  const { servers, env: secrets } = await team();
  const url = await startInProcess({ host: "0.0.0.0", servers }, { ...env, ...secrets });
  const client = await clientOf(`${url}/github/mcp`, TOKENS.ana);
  const read = () => client.text("get_repo", { repo: "octo/secret" });
  const link = /http:\/\/127\.0\.0\.1:\d+\/connect\/\S+/.exec(await read())?.[0];
  const browser = browserOn(url);
  await browser.submit("/sign-in", { token: TOKENS.ana });
  await browser.press(link, "Connect GitHub");
  expect(await read()).toMatch(/^octo\/secret.*private/);
});
