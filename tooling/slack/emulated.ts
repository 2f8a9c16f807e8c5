import { createEmulator } from "emulate";
import { freePort } from "../test/free-port.ts";

const TOKEN = "xoxb-emulated-token";

/** Emulate's Slack on loopback, with nothing of ours in front. */
export async function startEmulatedSlack() {
  // It writes its port into file addresses, so that has to be known beforehand.
  const port = await freePort();
  const baseUrl = `http://127.0.0.1:${port}`;
  const users = [{ name: "ana" }, { name: "ben", email: "ben@acme.test" }];
  const seed = { slack: { users, tokens: [{ token: TOKEN, user: "admin" }] } };
  const emulator = await createEmulator({ service: "slack", port, baseUrl, seed });
  return { url: `${baseUrl}/api/`, tokens: { bot: TOKEN }, close: () => emulator.close() };
}
