import { type Context, withServices } from "@plugboard/server-kit";
import type { Scope } from "./access/scope.ts";
import type { History } from "./history/history.ts";
import type { LineIndexes } from "./reading/line-index.ts";
import type { Watchers } from "./watching/watchers.ts";
import type { Writing } from "./writing/site.ts";
import type { WriteQueue } from "./writing/queue.ts";

export interface Services {
  scope: Scope;
  writes: WriteQueue;
  /** Undefined when it is turned off. */
  history: History | undefined;
  lineIndexes: LineIndexes;
  watchers: Watchers;
}

export const { defineTool, defineResource } = withServices<Services>();

/** What one call needs in order to change files. */
export async function writingOf({
  scope,
  ask,
  signal,
  progress,
  history,
}: Context<Services>): Promise<Writing> {
  return { sandbox: await scope.sandbox(ask), signal, progress, history };
}
