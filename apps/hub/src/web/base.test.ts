import { expect, test } from "vitest";
import { browserOn, formIn, TOKENS, team } from "../../test/hub.ts";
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

test.each(["0.0.0.0", "::"])("personal accounts on %s need a publicUrl", async (host) => {
  const { servers, env: secrets } = await team();
  await expect(startInProcess({ host, servers }, { ...env, ...secrets })).rejects.toThrow("need publicUrl");
});
