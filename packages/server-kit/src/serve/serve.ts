import { Redactor } from "../base/redaction.ts";
import { createLog, type LogLevel, withLevel } from "../base/log.ts";
import type { AnyServer } from "../define/server.ts";
import { MemoryStore } from "../store/memory.ts";
import { startStdio } from "../stdio/stdio.ts";
import { flagsOf } from "../options/flags.ts";
import { launch } from "./launch.ts";
import { parseOptions } from "../options/parse.ts";
import { type Io, runProgram, type Service } from "./process.ts";

/** Runs a server as this process, on the transport that its command line chooses. */
export function serve(definition: AnyServer): Promise<void> {
  return runProgram(
    definition,
    () => flagsOf(definition.options),
    (io) => startServer(definition, io),
  );
}

export async function startServer(definition: AnyServer, io: Io): Promise<Service> {
  const parsed = parseOptions(flagsOf(definition.options), io.argv, io.env);
  for (const secret of parsed.secrets) io.secrets.add(secret);
  if (parsed.values.http) return (await import("./one-server.ts")).hostOne(definition, parsed, io);

  const redactor = new Redactor(io.secrets);
  const log = createLog(parsed.values.logLevel as LogLevel, (level, message) =>
    io.writeLog(`${definition.name}: ${withLevel(level, redactor.text(message))}\n`),
  );
  const runtime = await launch(
    definition,
    parsed,
    { hosted: false, log, shared: new MemoryStore(), replicated: false },
    io.secrets,
  );
  const stdio = startStdio(runtime, io.input, io.output);
  let closing: Promise<void> | undefined;
  return {
    ended: stdio.ended,
    close: () => (closing ??= stdio.close().then(() => runtime.close())),
    report: (error) => void runtime.describe(error),
  };
}
