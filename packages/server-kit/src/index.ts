export { Budget } from "./define/budget.ts";
export { confirm, NO_ASK_HINT } from "./runtime/confirm.ts";
export { continuation, withNote } from "./results/content.ts";
export { limits } from "./base/limits.ts";
export type { Log } from "./base/log.ts";
export { asResource, badCursor, offsetIn, page, pageItems } from "./results/page.ts";
export { type Flag, flagsOf } from "./options/flags.ts";
export { serve } from "./serve/serve.ts";
export { allSettled, inBatches } from "./base/batches.ts";
export { tolerated } from "./base/tolerated.ts";
export { Turns } from "./base/turns.ts";
export { asRead, withArgument } from "./define/argument.ts";
export type {
  Ask,
  Call,
  Claims,
  Completer,
  Context,
  Progress,
  Root,
  CallerContext,
} from "./define/context.ts";
export { AnswerPending, DefinitionError, NotConnected, ToolError, UsageError } from "./base/errors.ts";
export { MAX_PROSE_BYTES, MAX_QUALIFIED_NAME } from "./define/host-rules.ts";
export type { Option, Options, OptionValues } from "./define/option.ts";
export { definePrompt, type Prompt } from "./define/prompt.ts";
export {
  type Embedded,
  link,
  type Media,
  meta,
  type More,
  more,
  type Part,
  type Reply,
  type ResourceLink,
} from "./define/reply.ts";
export { defineResource, type Resource, type ResourcePage, type Watch } from "./define/resource.ts";
export {
  type AnyServer,
  checkServer,
  defineServer,
  type ServerDefinition,
  type Setup,
  withServices,
} from "./define/server.ts";
export { defineTool, type Effect, type Tool } from "./define/tool.ts";
export { defineView, forView, type View } from "./define/view.ts";
export { isMediaType, mediaTypeOf } from "./results/media/type.ts";
export type { CallHook, CallInfo } from "./define/hook.ts";
export type { Meta } from "./define/metadata.ts";
export { explainOsError } from "./files/os-errors.ts";
export { openFilesDir } from "./files/open-files-dir.ts";
export { nodeCrypto } from "./base/crypto.ts";
export { field } from "./define/fields.ts";
export { isObject } from "./base/is-object.ts";
export type { Store } from "./define/store.ts";
export { asSeen, invisibleDifference } from "./base/invisible.ts";
export { didYouMean, quote } from "./base/nearest.ts";
export { counted, isoTime, joined, listed, startingWith } from "./base/wording.ts";
