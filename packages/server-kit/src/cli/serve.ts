import { Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { redact } from "../call/log.ts";
import { UsageError } from "../define/errors.ts";
import type { AnyServer } from "../define/server.ts";
import { startStdio } from "../transport/stdio.ts";
import { flagsOf } from "./flags.ts";
import { helpText } from "./help.ts";
import { launch } from "./launch.ts";
import { parseOptions } from "./parse.ts";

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
  let secrets: readonly string[] = [];
  const output = claimStdout((text) => redact(text, secrets));
  try {
    const parsed = parseOptions(flagsOf(definition.options), argv, process.env);
    secrets = parsed.secrets;
    const { runtime, common } = await launch(definition, parsed, (line) => stderr.write(line));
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
    const [message, code] = error instanceof UsageError ? [error.message, 2] : [inspect(error), 1];
    stderr.write(`${definition.name}: ${message}\n`, () => process.exit(code));
  }
}

/** Returns the only way to stdout. A stray `console.log`, ours or a library's, goes to stderr, and all there through `clean`. */
function claimStdout(clean: (text: string) => string): Writable {
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  const writeError = stderr.write.bind(stderr);
  stdout.write = stderr.write = (chunk: string | Uint8Array, ...rest: never[]) =>
    writeError(typeof chunk === "string" ? clean(chunk) : chunk, ...rest);
  const output = new Writable({
    decodeStrings: false,
    write: (chunk: string | Buffer, _encoding, done) => write(chunk, done),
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
