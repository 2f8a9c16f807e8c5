export { allSettled, inBatches } from "./call/batches.ts";
export { Budget } from "./call/budget.ts";
export { confirm } from "./call/confirm.ts";
export { continuation, withNote } from "./call/content.ts";
export { asResource, badCursor, offsetIn, page } from "./call/page.ts";
export { limits } from "./call/limits.ts";
export type { Log } from "./call/log.ts";
export { didYouMean, quote } from "./call/nearest.ts";
export { tolerated } from "./call/tolerated.ts";
export { Turns } from "./call/turns.ts";
export { counted, isoTime, joined, listed, startingWith } from "./call/wording.ts";
export { type Flag, flagsOf } from "./cli/flags.ts";
export { serve } from "./cli/serve.ts";
export { withArgument } from "./define/argument.ts";
export type { Ask, Call, Completer, Context, Progress, Root, Visit } from "./define/context.ts";
export { DefinitionError, NotConnected, ToolError, UsageError } from "./define/errors.ts";
export type { Option, Options, OptionValues } from "./define/option.ts";
export { definePrompt, type Prompt } from "./define/prompt.ts";
export { type Embedded, type Media, type More, more, type Part, type Reply } from "./define/reply.ts";
export { defineResource, type Resource, type ResourcePage, type Watch } from "./define/resource.ts";
export {
  type AnyServer,
  checkServer,
  type Definers,
  defineServer,
  type ServerDefinition,
  type Setup,
  withServices,
} from "./define/server.ts";
export { defineTool, type Effect, type Tool } from "./define/tool.ts";
export type { Shared } from "./shared/shared.ts";
export { field } from "./schema/fields.ts";
