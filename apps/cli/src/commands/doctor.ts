import { counted } from "@plugboard/server-kit";
import { examine, examineWhole } from "../doctor/examine.ts";
import type { Finding } from "../doctor/finding.ts";
import type { Survey } from "../host/survey.ts";
import { oneLine } from "../terminal/escape.ts";
import { headline } from "../terminal/offer.ts";
import { surveying } from "./with-host.ts";

interface Report {
  server: Survey;
  findings: Finding[];
}

export const doctor = surveying(async (surveys, host, flags, { output }) => {
  const reports = await Promise.all(
    surveys.map(async (server) => ({ server, findings: await examine(server, host) })),
  );
  const overall = examineWhole(surveys);
  const all = [...reports.flatMap(({ findings }) => findings), ...overall];
  const errors = all.filter(({ level }) => level === "error").length;
  const { path } = host.config;

  if (flags.json) {
    output.report({ config: path, ok: errors === 0, servers: reports.map(asJson), findings: overall });
  } else {
    const sections = reports.map(asText);
    if (overall.length > 0) sections.push(section("The config as a whole", overall));
    const summary = `${path}: ${counted(errors, "error")}, ${counted(all.length - errors, "warning")}.`;
    output.print([...sections, summary].join("\n\n"));
  }
  return errors > 0 ? 1 : 0;
});

function asJson({ server, findings }: Report) {
  const { name, status } = server;
  if (status !== "ok") return { name, status, findings };
  return {
    name,
    status,
    tools: server.tools.length,
    tokens: server.tokens,
    startMs: server.startMs,
    findings,
  };
}

function asText({ server, findings }: Report): string {
  if (server.status !== "ok") return section(`${oneLine(server.name)}: ${server.status}`, findings);
  const title = `${headline(server)}, started in ${server.startMs} ms`;
  return findings.length > 0 ? section(title, findings) : `${title}\n  ok`;
}

function section(title: string, findings: Finding[]): string {
  const lines = findings.map(({ level, message }) => `  ${level}: ${message.replaceAll("\n", "\n    ")}`);
  return [title, ...lines].join("\n");
}
