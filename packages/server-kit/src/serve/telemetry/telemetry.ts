import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Audit } from "../../runtime/audit.ts";
import { Redactor } from "../../base/redaction.ts";
import { createLog, isLogged, type Log, type LogLevel } from "../../base/log.ts";
import type { Io } from "../process.ts";
import type { Traces } from "./traces.ts";

export type LogOutput = Pick<Io, "writeLog" | "secrets">;

const BUCKETS = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60];

/** The JSON log, metrics and traces of a hosted process. None of them contains arguments or results. */
export class Telemetry {
  readonly #output: LogOutput;
  readonly #redactor: Redactor;
  readonly #traces: Traces | undefined;
  readonly #logLevel: LogLevel;
  readonly #registry = new Registry();
  readonly #calls = new Histogram({
    name: "mcp_call_duration_seconds",
    help: "Tool calls, resource reads and prompts",
    labelNames: ["server", "method", "name", "outcome"],
    buckets: BUCKETS,
    registers: [this.#registry],
  });
  readonly #responses = new Counter({
    name: "mcp_http_responses_total",
    help: "HTTP responses",
    labelNames: ["status"],
    registers: [this.#registry],
  });
  #collectsDefaults = false;
  #pendingLines = "";

  constructor(output: LogOutput, traces: Traces | undefined, logLevel: LogLevel) {
    this.#logLevel = logLevel;
    this.#output = output;
    this.#redactor = new Redactor(output.secrets);
    this.#traces = traces;
  }

  logOf(server: string): Log {
    return createLog(this.#logLevel, (level, message) => {
      this.#write({ level, server, message: this.#redactor.text(message) });
      this.flush();
    });
  }

  auditOf(server: string): Audit {
    return (record) => {
      const { caller, method, name, outcome, started } = record;
      const ms = performance.now() - started;
      this.#calls.observe({ server, method, name: name ?? "", outcome }, ms / 1000);
      const traceId = this.#traces?.record(server, record);
      if (!isLogged("info", this.#logLevel)) return;
      this.#write({
        level: "info",
        server,
        event: "call",
        caller,
        method,
        name,
        outcome,
        ms: Math.round(ms * 10) / 10,
        traceId,
      });
    };
  }

  countResponse(status: number): void {
    this.#responses.inc({ status });
  }

  gauge(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({
      name,
      help,
      registers: [this.#registry],
      collect: () => gauge.set(read()),
    });
  }

  async metrics(): Promise<Response> {
    // The default metrics keep a timer running, so they start only at the first scrape.
    if (!this.#collectsDefaults) collectDefaultMetrics({ register: this.#registry });
    this.#collectsDefaults = true;
    return new Response(await this.#registry.metrics(), {
      headers: { "Content-Type": this.#registry.contentType },
    });
  }

  /** Writes the log lines that are waiting. */
  readonly flush = (): void => {
    const lines = this.#pendingLines;
    if (!lines) return;
    this.#pendingLines = "";
    process.off("exit", this.flush);
    this.#output.writeLog(lines);
  };

  async close(): Promise<void> {
    this.flush();
    await this.#traces?.close();
  }

  /**
   * Batches the lines of one event-loop turn into one write. A write for each line would add an eighth to the cost
   * of a call.
   */
  #write(fields: object): void {
    if (!this.#pendingLines) {
      setImmediate(this.flush);
      // An uncaught exception or `process.exit()` could end the process before then.
      process.on("exit", this.flush);
    }
    this.#pendingLines += `${JSON.stringify({ time: new Date().toISOString(), ...fields })}\n`;
  }
}
