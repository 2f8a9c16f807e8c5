import { type Call, startingWith } from "@plugboard/server-kit";
import type { Workspace } from "../access/workspace.ts";
import { scanMine } from "./channels.ts";

/** The names of this account's channels that start with what was typed. */
export async function completeChannel(
  typed: string,
  context: Call & { workspace: Workspace },
): Promise<string[]> {
  const slack = await context.workspace.open(context);
  const { items } = await scanMine(slack);
  const named = items.filter(
    (each) => (each.kind === "public" || each.kind === "private") && slack.reads.allows(each),
  );
  const names = named.map(({ name }) => name);
  return startingWith(typed.replace(/^#/, ""), names);
}
