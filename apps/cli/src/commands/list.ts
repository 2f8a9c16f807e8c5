import { counted } from "@plugboard/server-kit";
import { withCallNames } from "../host/survey.ts";
import { offerText } from "../terminal/offer.ts";
import { surveying } from "./with-host.ts";

/** A server over a large folder would push the others off the screen. */
const RESOURCES_SHOWN = 20;

export const list = surveying(async (surveys, { config }, flags, { output }) => {
  const servers = withCallNames(surveys);
  const tokens = servers.reduce((sum, server) => sum + (server.status === "ok" ? server.tokens : 0), 0);
  if (flags.json) output.report({ config: config.path, tokens, servers });
  else if (servers.length === 0) output.print(`${config.path} has no servers.`);
  else {
    const most = servers.length > 1 ? RESOURCES_SHOWN : Infinity;
    const sections = servers.flatMap((server) =>
      server.status === "failed" ? [] : offerText(server, most, output),
    );
    if (sections.length > 1) sections.push(`In all, the tools cost ${counted(tokens, "token")}.`);
    if (sections.length > 0) output.print(sections.join("\n\n"));
  }

  for (const server of servers) {
    const problems =
      server.status === "failed" ? [server.error] : server.status === "ok" ? server.problems : [];
    for (const problem of problems) output.note(`${server.name}: ${problem}`);
  }
  const answered = servers.some((server) => server.status === "ok" && server.problems.length === 0);
  return answered || servers.every(({ status }) => status === "disabled") ? 0 : 1;
});
