import { ToolError } from "../base/errors.ts";
import { limits } from "../base/limits.ts";
import type { Budget } from "../define/budget.ts";
import type { Meta } from "../define/metadata.ts";
import { isLink, isMeta, isMore, type More, more, type Part } from "../define/reply.ts";
import type { Tool } from "../define/tool.ts";
import { type Block, checkMedia, linkAsText, textOf, toBlock, withNote } from "../results/content.ts";
import { budgetFor } from "../results/host-profiles.ts";
import { continuationNote, RESULT_OFFSET } from "./continuation.ts";
import { type IncomingCall, NOTE_BYTES } from "./invoke.ts";
import type { Runtime } from "./runtime.ts";

type Values = Record<string, unknown>;

export type ToolResult = { content: Block[]; structuredContent?: Values; _meta?: Meta };

export const APPLIED = "The call succeeded and its change was applied: do not repeat it.";

/** Turns a handler's return value into an MCP result that fits the budget and says what is left out. */
export class ResultBuilder {
  readonly #runtime: Runtime;
  readonly #incoming: IncomingCall;
  readonly #tool: Tool<unknown>;
  readonly #args: Values;
  /** The arguments as the continuation note repeats them. Undefined for a write, or if they would crowd out the result. */
  readonly #echo: string | undefined;

  constructor(runtime: Runtime, incoming: IncomingCall, tool: Tool<unknown>, args: Values) {
    this.#runtime = runtime;
    this.#incoming = incoming;
    this.#tool = tool;
    this.#args = args;
    if (tool.effect !== "read") return;
    // In a structured result the note is a JSON string, so the arguments are escaped a second time.
    const json = JSON.stringify(tool.output ? JSON.stringify(args) : args);
    if (this.#wholeBudget().share(2).fit(json) === json) this.#echo = json;
  }

  /** The budget for the content: the whole result, less the continuation note. */
  contentBudget(): Budget {
    const budget = this.#wholeBudget().less(NOTE_BYTES);
    budget.take(this.#echo ?? "");
    return budget;
  }

  /** Builds the result of a tool without an `output` schema. Earlier calls have shown the first `start` characters. */
  fromParts(parts: readonly Part[], start: number): ToolResult {
    return { content: this.#truncate(this.#downgradeLinks(parts), start), ...this.#meta(parts) };
  }

  /**
   * Builds a structured result. Some hosts show the model only the object and others only the text, so both
   * are complete, and the continuation note is a field of the object.
   */
  fromObject(value: Values, extras: readonly Part[]): ToolResult {
    const rest = extras.find(isMore);
    const structuredContent = this.#runtime.redactor.data(
      rest ? { ...value, _more: this.#note(rest) } : value,
    );
    const json = JSON.stringify(structuredContent);
    const links = extras.filter(isLink);
    const text = [json, ...links.map(textOf)].join("\n");
    if (this.#wholeBudget().fit(text) !== text) {
      const advice = this.#tool.effect === "read" ? " Ask for less at a time." : "";
      throw new ToolError(`The result, of ${Buffer.byteLength(text)} bytes, is too large.${advice}`);
    }
    const content = [toBlock(json), ...this.#toBlocks(this.#downgradeLinks(links))];
    return { content, structuredContent, ...this.#meta(extras) };
  }

  #wholeBudget(): Budget {
    return budgetFor(this.#incoming.host, this.#runtime.settings, this.#tool.output !== undefined);
  }

  #truncate(parts: readonly Part[], start: number): Block[] {
    const content = this.#toBlocks(parts);
    const whole = this.#wholeBudget();
    // This budget is created only when needed, because that requires measuring the call's arguments.
    let room: Budget | undefined;
    for (const part of parts) {
      if (typeof part === "string") continue;
      room ??= this.contentBudget();
      if (!room.take(textOf(part)) || !whole.take(textOf(part))) {
        throw new ToolError("The embedded text or the links in the result are too large to send.");
      }
    }
    const text = content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
    if (start === 0 && whole.fit(text) === text) return content;
    if (start >= text.length) {
      throw new ToolError(`${RESULT_OFFSET} is past the end: the result has ${text.length} characters.`);
    }

    const shown = (room ?? this.contentBudget()).fit(text.slice(start));
    const end = start + shown.length;
    const rest = more(`${text.length - end} of ${text.length} characters are left out.`, {
      [RESULT_OFFSET]: end,
    });
    const attachments = start > 0 ? [] : content.filter((block) => block.type !== "text");
    return [toBlock(end < text.length ? withNote(shown, this.#note(rest)) : shown), ...attachments];
  }

  #toBlocks(parts: readonly Part[]): Block[] {
    checkMedia(parts);
    const blocks: Block[] = [];
    for (const part of parts) {
      if (isMeta(part)) continue;
      const last = blocks.at(-1);
      if (!isMore(part)) blocks.push(toBlock(part, this.#runtime.redactor.text));
      else if (last?.type === "text") last.text = withNote(last.text, this.#note(part));
      else blocks.push(toBlock(withNote("", this.#note(part))));
    }
    return blocks;
  }

  #downgradeLinks(parts: readonly Part[]): readonly Part[] {
    return this.#incoming.acceptsLinks
      ? parts
      : parts.map((part) => (isLink(part) ? linkAsText(part) : part));
  }

  #meta(parts: readonly Part[]): { _meta?: Meta } {
    const hasView =
      this.#incoming.showsViews && this.#tool.view !== undefined && !this.#runtime.settings.onDemand;
    const entries = parts
      .filter(isMeta)
      .filter(({ viewOnly }) => hasView || !viewOnly)
      .flatMap(({ _meta }) => Object.entries(_meta));
    return metaField(this.#runtime, entries.length > 0 ? Object.fromEntries(entries) : undefined);
  }

  #note(rest: More): string {
    if (this.#tool.effect !== "read") return `${rest.leftOut} ${APPLIED}`;
    const current = { tool: this.#tool, args: this.#args, repeatable: this.#echo !== undefined };
    return continuationNote(this.#runtime, rest, current);
  }
}

/** The `_meta` field to spread into a result: redacted, and checked against its size limit. */
export function metaField(runtime: Runtime, values: Meta | undefined): { _meta?: Meta } {
  if (!values) return {};
  const bytes = Buffer.byteLength(JSON.stringify(values));
  if (bytes > limits.metaBytes) {
    throw new ToolError(`The result's _meta has ${bytes} bytes; the limit is ${limits.metaBytes}.`);
  }
  return { _meta: runtime.redactor.data(values) };
}
