import { Mistake } from "../failure.ts";
import type { Connection } from "../host/connection.ts";
import { locate } from "../host/locate.ts";
import { subscribe } from "../host/subscribe.ts";
import { oneLine } from "../terminal/escape.ts";
import type { Command } from "./command.ts";
import { positive } from "./flags.ts";
import { uriOf, withHost } from "./with-host.ts";

export const watch: Command = async (words, flags, context) => {
  if (words.length === 0)
    throw new Mistake("Name a resource: plugboard watch URI. plugboard list shows them.");
  const { output, signal } = context;
  const uris = [...new Set(words.map(uriOf))];
  let left = positive("--count", flags.count) ?? Infinity;
  return withHost(flags, context, async (host) => {
    const owners = new Map<Connection, string[]>();
    for (const uri of uris) {
      const owner = await locate(host, uri);
      owners.set(owner, [...(owners.get(owner) ?? []), uri]);
    }
    await host.keepOnly([...owners.keys()]);
    signal.throwIfAborted();

    // An HTTP server between two streams holds nothing open, and Node would exit.
    const awake = setInterval(() => {}, 2 ** 30);
    return new Promise<number>((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      const updated = (server: string, uri: string) => {
        if (left <= 0) return;
        const time = new Date().toISOString();
        if (flags.json) output.report({ time, server, uri }, 0);
        else output.print(`${time} updated ${oneLine(uri)}`);
        if (--left <= 0) resolve(0);
      };
      const subscribed = [...owners].map(([owner, own]) =>
        subscribe(owner, own, (uri) => updated(owner.name, uri), reject),
      );
      Promise.all(subscribed).then(() => output.note(`Watching ${uris.join(", ")}. Ctrl-C stops.`), reject);
    }).finally(() => clearInterval(awake));
  });
};
