import { Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { UsageError } from "../define/errors.ts";
import type { AnyServer } from "../define/server.ts";
import { startStdio } from "../transport/stdio.ts";
import { flagsOf } from "./flags.ts";
import { helpText } from "./help.ts";
import { launch } from "./launch.ts";

/** How long clean-up and the last output may take before the process exits regardless. */
const CLOSE_MS = 5000;
const FLUSH_MS = 1000;

/** Runs a server as this process, on the transport that its command line chooses. */
export async function serve(definition: AnyServer): Promise<void> {
  const argv = process.argv.slice(2);
  const { stdin, stdout, stderr } = process;
  if (argv.includes("--help") || argv.includes("-h")) {
    return void stdout.write(helpText(definition, flagsOf(definition.options)));
  }
  if (argv.includes("--version")) return void stdout.write(`${definition.version}\n`);

  // A host that has closed our stderr must not bring the server down with it.
  stderr.on("error", () => {});
  const output = claimStdout();
  try {
    const { runtime, common } = await launch(definition, argv, process.env, (line) => stderr.write(line));
    process.on("unhandledRejection", (error) => runtime.describe(error));
    const service = common.http
      ? await (await import("./host.ts")).host(runtime, common)
      : startStdio(runtime, stdin, output);

    setTimeout(keepHeapSmall, 100).unref();

    let stopping: Promise<void> | undefined;
    const stop = () => {
      stopping ??= (async () => {
        await Promise.race([service.close().then(() => runtime.close()), sleep(CLOSE_MS)]);
        await Promise.race([new Promise((resolve) => output.end(resolve)), sleep(FLUSH_MS)]);
        // A handler that ignores its signal, or a stray timer, must not keep the process alive.
        process.exit(0);
      })();
    };
    process.on("SIGINT", stop).on("SIGTERM", stop).on("SIGHUP", stop);
    if ("ended" in service) void service.ended.then(stop);
    else output.write(`${JSON.stringify(service.config, null, 2)}\n`);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    stderr.write(`${definition.name}: ${error.message}\n`, () => process.exit(2));
  }
}

/** Returns the only way to stdout. A stray `console.log`, ours or a library's, goes to stderr. */
function claimStdout(): Writable {
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  stdout.write = stderr.write.bind(stderr);
  const output = new Writable({
    decodeStrings: false,
    write: (chunk: string, _encoding, done) => write(chunk, done),
  });
  stdout.on("error", (error) => output.destroy(error));
  return output.on("error", () => {});
}

/**
 * On a machine with much memory, V8 answers a stream of short-lived results by growing its nursery
 * to 128 MB, twice what the rest of the server holds. This waits until the start is over.
 */
function keepHeapSmall(): void {
  process.getBuiltinModule("node:v8").setFlagsFromString("--semi-space-growth-factor=1");
}
