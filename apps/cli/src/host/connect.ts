import { ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/client";
import type { Target } from "../config/target.ts";
import { Failure } from "../failure.ts";
import { Connection } from "./connection.ts";
import { TimedOut } from "./deadline.ts";
import { httpStatus } from "./explain.ts";
import type { Era, Settings } from "./settings.ts";

const REFUSALS: number[] = [ProtocolErrorCode.UnsupportedProtocolVersion, ProtocolErrorCode.MethodNotFound];

interface Way {
  target: Target;
  era: Era;
}

/** Finds the era and the transport that a server speaks. A connection that fails is closed before this returns. */
export async function connect(name: string, target: Target, settings: Settings): Promise<Connection> {
  let way: Way | undefined = {
    target,
    era: target.kind === "sse" && settings.era === "auto" ? "2025" : settings.era,
  };
  let why: string | undefined;
  while (way) {
    const connection: Connection = new Connection(name, way.target, way.era, settings);
    try {
      await connection.open();
      return connection;
    } catch (error) {
      await connection.close();
      // That a guess at HTTP+SSE or at 2026 failed too says less than the first failure, unless it wanted a token.
      const guessed = way.target.kind !== target.kind || (way.era === "2026" && settings.era === "auto");
      if (!guessed || httpStatus(error) === 401) why = connection.explain(error);
      if (error instanceof TimedOut && connection.ignoredProbe && target.kind === "stdio") {
        why += "\nIf it works in other hosts, try --era 2025.";
      }
      way = nextWay(way, error, connection);
    }
  }
  throw new Failure(why);
}

function nextWay({ target, era }: Way, error: unknown, failed: Connection): Way | undefined {
  if (target.kind === "stdio") {
    if (era !== "auto") return undefined;
    // Some old servers exit on any request before `initialize`.
    if (failed.transport.ended) return { target, era: "2025" };
    // A server that speaks only 2026, and started too slowly to say so, refuses `initialize`.
    const refused = error instanceof ProtocolError && REFUSALS.includes(error.code);
    return refused ? { target, era: "2026" } : undefined;
  }
  if (target.kind === "sse" || era === "2026") return undefined;
  const status = httpStatus(error) ?? 0;
  if ([400, 404, 405].includes(status)) return { target: { ...target, kind: "sse" }, era: "2025" };
  // Some old servers fail on a method that they do not know.
  return era === "auto" && (status >= 500 || failed.transport.ended) ? { target, era: "2025" } : undefined;
}
