import { counted, joined } from "@plugboard/server-kit";
import type { Offer, withCallNames } from "../host/survey.ts";
import { oneLine } from "./escape.ts";
import type { Output } from "./output.ts";

type Listed = Exclude<ReturnType<typeof withCallNames>[number], { status: "failed" }>;
type Row = [name: string, about: string | undefined];

export function headline({ name, tools, tokens, serverInfo, transport, protocolVersion }: Offer): string {
  const about = joined(
    [serverInfo && `${serverInfo.name} ${serverInfo.version}`, transport, protocolVersion],
    ", ",
  );
  return oneLine(`${name}: ${counted(tools.length, "tool")}, ${counted(tokens, "token")} (${about})`);
}

/** A server's tools, resources and prompts, a line each. */
export function offerText(server: Listed, mostResources: number, output: Output): string {
  if (server.status === "disabled") return `${oneLine(server.name)}: disabled`;
  const { name, resources, resourceTemplates } = server;
  const tools = server.tools.map((tool): Row => [tool.callName, tool.description]);
  const places = [
    ...resourceTemplates.map((each): Row => [each.uriTemplate, each.description ?? each.name]),
    ...resources.slice(0, mostResources).map((each): Row => [each.uri, each.description ?? each.name]),
  ];
  const prompts = server.prompts.map(({ callName, arguments: args, description }): Row => {
    const usage = (args ?? []).map((each) => (each.required ? `${each.name}=` : `[${each.name}=]`));
    return [joined([callName, ...usage]), description];
  });

  const part = (title: string, rows: Row[]) =>
    rows.length > 0 ? [`  ${title}`, ...output.table(rows, "    ")] : [];
  const hidden = resources.length - mostResources;
  return joined(
    [
      headline(server),
      ...part("Tools", tools),
      ...part("Resources", places),
      hidden > 0 && `    and ${hidden} more: plugboard list ${name}`,
      server.moreResources && `    Only its first ${resources.length} resources are listed.`,
      ...part("Prompts", prompts),
    ],
    "\n",
  );
}
