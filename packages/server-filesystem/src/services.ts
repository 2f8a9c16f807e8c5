import { withServices } from "@plugboard/server-kit";
import type { LineIndexes } from "./reading/line-index.ts";
import type { Scope } from "./scope.ts";
import type { Watchers } from "./watching/watchers.ts";
import type { WriteQueue } from "./writing/queue.ts";

export interface Services {
  scope: Scope;
  writes: WriteQueue;
  lineIndexes: LineIndexes;
  watchers: Watchers;
}

export const { defineTool, defineResource } = withServices<Services>();
