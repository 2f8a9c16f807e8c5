import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

/** Runs a program from the system until `ready`, which is given its output so far, says so. */
export async function startDaemon(
  command: string,
  args: string[],
  ready: (output: string) => boolean,
  user: { uid?: number; gid?: number } = {},
) {
  const child = spawn(command, args, { ...user, env: { PATH: `${process.env.PATH}:/usr/sbin` } });
  let output = "";
  let ended = false;
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk: Buffer) => (output += chunk));
  child.on("error", ({ message }) => (output += `${message}. These tests need ${command} on the PATH.`));
  const closed = new Promise((resolve) => child.on("close", resolve)).then(() => (ended = true));
  while (!ready(output)) {
    if (ended) throw new Error(`${command} did not start: ${output}`);
    await sleep(10);
  }
  return {
    child,
    output: () => output,
    async stop(signal: NodeJS.Signals): Promise<void> {
      child.kill(signal);
      await closed;
    },
  };
}
