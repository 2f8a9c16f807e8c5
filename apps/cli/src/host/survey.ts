import { Failure } from "../failure.ts";
import type { Connection } from "./connection.ts";
import type { Host } from "./host.ts";
import { listEverything } from "./listing.ts";
import { namer } from "./routing.ts";
import { tokensOf } from "./tokens.ts";

export type Offer = Awaited<ReturnType<typeof offerOf>> & { tokens: number };

export type Survey =
  Offer | { name: string; status: "disabled" } | { name: string; status: "failed"; error: string };

/** Starts every server at once, and says what each offers or why it cannot. */
export async function survey(host: Host): Promise<Survey[]> {
  const servers = await Promise.all(
    host.names.map(async (name) => {
      if (host.isDisabled(name)) return { name, status: "disabled" } as const;
      const started = await host.start(name);
      return started instanceof Failure
        ? ({ name, status: "failed", error: started.message } as const)
        : offerOf(started);
    }),
  );
  // Loading the tokenizer holds up the process, which would count against a server that is still starting.
  return Promise.all(
    servers.map(async (each) =>
      each.status === "ok" ? { ...each, tokens: await tokensOf(each.tools) } : each,
    ),
  );
}

async function offerOf(connection: Connection) {
  const { name, client, target, startMs } = connection;
  return {
    name,
    status: "ok" as const,
    transport: target.kind,
    protocolVersion: client.getNegotiatedProtocolVersion(),
    serverInfo: client.getServerVersion(),
    instructions: client.getInstructions(),
    startMs,
    ...(await listEverything(connection)),
  };
}

/** Gives each tool and prompt its `callName`. */
export function withCallNames(surveys: Survey[]) {
  const namerOf = (kind: "tools" | "prompts") =>
    namer(
      surveys.flatMap((each) =>
        each.status === "ok" ? each[kind].map(({ name }) => ({ server: each.name, name })) : [],
      ),
    );
  const [toolName, promptName] = [namerOf("tools"), namerOf("prompts")];
  return surveys.map((server) =>
    server.status === "ok"
      ? {
          ...server,
          tools: server.tools.map((tool) => ({ ...tool, callName: toolName(server.name, tool.name) })),
          prompts: server.prompts.map((prompt) => ({
            ...prompt,
            callName: promptName(server.name, prompt.name),
          })),
        }
      : server,
  );
}
