import { type Running, start } from "@plugboard/server-kit/testing";
import { type Era, HttpClient } from "./http-client.ts";

export const AT_ONCE = 8;
/** High enough not to be met, and still counted. */
export const RATE = ["--rate-limit", "10000000"];

export const urlOf = ({ address }: Running) => ("url" in address ? address.url : "");

export async function repeat(
  times: number,
  work: (index: number) => Promise<unknown>,
  atOnce = AT_ONCE,
): Promise<void> {
  let next = 0;
  const worker = async () => {
    while (next < times) await work(next++);
  };
  await Promise.all(Array.from({ length: atOnce }, worker));
}

/** A server for callers with a real provider's tokens. */
export async function hosted(node: string, program: string, ...flags: string[]) {
  const provider = await (await import("../hosted/oidc.ts")).startProvider();
  const args = ["--oidc-issuer", provider.issuer, ...RATE, ...flags];
  const server = await start([node, program], { transport: "http", args });
  const audience = urlOf(server);
  return {
    server,
    pid: server.child?.pid,
    client: async (era: Era, subject = "ana", url = audience) =>
      new HttpClient(url, era, await provider.mint({ subject, audience })),
    async [Symbol.asyncDispose]() {
      // One that is overwhelmed would not get to a gentler signal.
      server.child?.kill("SIGKILL");
      await Promise.all([server[Symbol.asyncDispose](), provider.stop()]);
    },
  };
}
