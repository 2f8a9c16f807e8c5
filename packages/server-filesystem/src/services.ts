import { withServices } from "@plugboard/server-kit";
import type { Scope } from "./access/scope.ts";
import type { History } from "./history/history.ts";
import type { Conversions } from "./reading/conversions.ts";
import type { LineIndexes } from "./reading/line-index.ts";
import type { Watchers } from "./watching/watchers.ts";
import type { WriteQueue } from "./writing/queue.ts";
import type { VersionTable } from "./versions/table.ts";

export interface Services {
  scope: Scope;
  writes: WriteQueue;
  /** Undefined when it is turned off. */
  history: History | undefined;
  conversions: Conversions;
  lineIndexes: LineIndexes;
  versions: VersionTable;
  watchers: Watchers;
}

export const { defineTool, defineResource } = withServices<Services>();
