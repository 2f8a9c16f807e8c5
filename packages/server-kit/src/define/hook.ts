import type { Context } from "./context.ts";
import type { Meta } from "./metadata.ts";
import type { Effect } from "./tool.ts";

/** Describes the call that `aroundCall` wraps. */
export interface CallInfo {
  method:
    | "tools/call"
    | "prompts/get"
    | "resources/read"
    | "resources/list"
    | "resources/subscribe"
    | "completion/complete";
  /** The name of the tool, prompt or resource. An alias or an `--on-demand` wrapper is already resolved. */
  name: string;
  /** A tool's effect. It is `read` for everything else. */
  effect: Effect;
  /** The validated arguments. For a resource, its `uri` and the variables of its template. */
  input: Readonly<Record<string, unknown>>;
  /** The definition's `_meta`. */
  _meta: Meta | undefined;
}

/**
 * Runs around a handler, after validation and within the call's deadline. Return the result of `next()`, or
 * throw `ToolError` to refuse the call. Rethrow any error of `next()` that you do not recognise.
 */
export type CallHook<Services> = <Result>(
  call: CallInfo,
  context: Context<Services>,
  next: () => Promise<Result>,
) => Promise<Result>;
