// oxlint-disable no-console -- This file prints nothing. It takes over one warning that a library prints.
import type { Log } from "@plugboard/server-kit";

/**
 * Loads the OAuth server. On any Node but an LTS release from 22 on, oidc-provider prints "Unsupported runtime" as it
 * loads. That line would break the JSON log, and reads as if sign-in could not work, so the hub logs its own.
 */
export async function loadAuthorizationServer(log: Log) {
  const { warn } = console;
  console.warn = (...parts: unknown[]) =>
    String(parts[0]).includes("oidc-provider WARNING: Unsupported runtime")
      ? log(
          `sign-in for hosts is on, and is tested on Node 20.19 and 24. The authors of its library, oidc-provider, support only LTS releases of Node from 22 on, and this is Node ${process.versions.node}`,
        )
      : warn(...parts);
  try {
    return (await import("./server.ts")).AuthorizationServer;
  } finally {
    console.warn = warn;
  }
}
