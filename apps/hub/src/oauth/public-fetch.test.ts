import { createSocket } from "node:dgram";
import { Resolver } from "node:dns/promises";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { fetchPublic, isPublicAddress, resolveByDns } from "./public-fetch.ts";

// These are only classified. Nothing connects to them.
test("only global unicast addresses are public", () => {
  const special =
    "0.0.0.0 10.1.2.3 100.64.0.1 127.9.9.9 169.254.1.1 172.31.255.255 192.168.0.1 198.19.0.1 224.0.0.1 255.255.255.255 :: ::1 ::ffff:127.0.0.1 ::ffff:7f00:1 64:ff9b::a00:1 2002:a00:1:: 2001::1 fd00::1 fe80::1%lo ff02::1 localhost";
  expect(special.split(" ").filter(isPublicAddress)).toEqual([]);
  expect(["11.0.0.1", "172.32.0.1", "223.255.255.1", "2600::1"].every(isPublicAddress)).toBe(true);
});

test("no connection is made to loopback, however it is spelled or resolved", async () => {
  let connections = 0;
  const server = createServer((socket) => (connections++, socket.destroy())).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const at = (host: string) => `https://${host}:${server.address().port}/client.json`;
  const resolve = async () => ["127.0.0.1"];

  for (const host of ["127.0.0.1", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]", "localhost", "host.test"])
    await expect(fetchPublic(at(host), { resolve })).rejects.toThrow("not a public address");
  // One private address among a name's answers is enough.
  const mixed = {
    resolve: async () => ["127.0.0.1", "::ffff:127.0.0.1"],
    isAllowed: (address) => address === "127.0.0.1",
  };
  await expect(fetchPublic(at("host.test"), mixed)).rejects.toThrow("not a public address");
  await expect(fetchPublic(at("host.test").replace("https", "http"), { resolve })).rejects.toThrow("https");
  expect(connections).toBe(0);

  // The listener does count, once the guard lets the address through.
  await expect(fetchPublic(at("host.test"), { resolve, isAllowed: () => true })).rejects.toThrow();
  expect(connections).toBe(1);
});

/** A resolver that asks only a name server on loopback. That server gives every name 127.0.0.1, unless it is `silent`. */
async function resolverOnLoopback({ silent = false } = {}) {
  const socket = createSocket("udp4").bind(0, "127.0.0.1");
  await once(socket, "listening");
  onTestFinished(() => void socket.close());
  socket.on("message", (query, { port, address }) => {
    const question = query.subarray(12, query.indexOf(0, 12) + 5);
    const isIPv4 = question.readUInt16BE(question.length - 4) === 1;
    const [header, record] = [
      `81800001000${+isIPv4}00000000`,
      isIPv4 ? "c00c000100010000000000047f000001" : "",
    ];
    const reply = [query.subarray(0, 2), Buffer.from(header, "hex"), question, Buffer.from(record, "hex")];
    if (!silent) socket.send(reply, port, address);
  });
  const resolver = new Resolver({ timeout: 3_600_000 });
  resolver.setServers([`127.0.0.1:${socket.address().port}`]);
  return (hostname, signal) => resolveByDns(hostname, signal, resolver);
}

test("a name with only an IPv4 address is resolved", async () => {
  const resolve = await resolverOnLoopback();
  expect(await resolve("host.test", new AbortController().signal)).toEqual(["127.0.0.1"]);
});

test("the time limit covers a name server that never answers, and cancels the query", async () => {
  const silent = await resolverOnLoopback({ silent: true });
  let query;
  const network = { resolve: (...asked) => (query = silent(...asked)), timeoutMs: 20 };
  await expect(fetchPublic("https://host.test/client.json", network)).rejects.toThrow("no answer came");
  await expect(query).rejects.toThrow("DNS gave no address");
});
