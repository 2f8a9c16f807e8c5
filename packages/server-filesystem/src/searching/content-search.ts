import { counted, joined, quote } from "@plugboard/server-kit";
import type { Viewing } from "../reading/view.ts";
import { widened } from "./candidates.ts";
import { type Checked, matchCounts, matchingLines, withoutMisses } from "./matches.ts";
import { NearMisses } from "./near-misses.ts";
import { type Request, Sources } from "./sources.ts";

/**
 * Searches in two steps. ripgrep first walks the folder, and only names the files that match. The sandbox opens each
 * of those, and each document, as for a read. What is shown comes from a second search of those very files.
 */
export class ContentSearch {
  readonly #signal: AbortSignal;
  readonly #request: Request;
  readonly #sources: Sources;
  readonly #nearMisses: NearMisses;
  #total: string | undefined;
  #matched = false;
  #matchedConversion = false;

  constructor(viewing: Viewing, request: Request) {
    this.#signal = viewing.signal;
    this.#request = request;
    this.#sources = new Sources(viewing, request);
    this.#nearMisses = new NearMisses(request, viewing.signal);
  }

  /** One text for each matching line, with its context. A file's first, and the one at `offset`, stand under its name. */
  async *lines(context: number, offset = 0): AsyncGenerator<string> {
    let index = 0;
    for await (const files of this.#batches()) {
      let item: { file: Checked; number: number; lines: string[] } | undefined;
      let before: string[] = [];
      const found = matchingLines(this.#request, files, context, this.#signal);
      for await (const { file, number, matches, text, valid } of found) {
        this.#matched = true;
        this.#matchedConversion ||= file.isConversion;
        if (!valid) this.#sources.skipped.add("encoding", file.label);
        const line = `${number}${matches ? ":" : "-"}${text}`;
        if (!matches) {
          (item?.file === file && number <= item.number + context ? item.lines : before).push(line);
          continue;
        }
        if (item) yield item.lines.join("\n");
        const heading = index === offset ? [file.label] : item?.file === file ? [] : ["", file.label];
        item = { file, number, lines: [...heading, ...before, line] };
        before = [];
        index++;
      }
      if (item) yield item.lines.join("\n");
    }
  }

  async *files(): AsyncGenerator<string> {
    for await (const files of this.#batches()) {
      for await (const { file } of matchCounts(this.#request, files, 1, this.#signal)) {
        this.#matched = true;
        yield file.label;
      }
    }
  }

  async *counts(): AsyncGenerator<string> {
    let [lines, matching] = [0, 0];
    for await (const files of this.#batches()) {
      for await (const { file, count } of matchCounts(this.#request, files, undefined, this.#signal)) {
        this.#matched = true;
        [lines, matching] = [lines + count, matching + 1];
        yield `${file.label}:${count}`;
      }
    }
    if (matching > 1) this.#total = `${counted(lines, "matching line")} in ${matching} files.`;
  }

  /** What to say when there is no match. */
  nothing(): string {
    const { glob = "" } = this.#request;
    if (this.#sources.selectsNothing) {
      const hint = /[,;| ]/.test(glob.replace(/\{.*\}/, ""))
        ? " For several patterns, write one such as *.{ts,md}."
        : "";
      return `Nothing was searched: the glob ${quote(glob, 200)} selects no file.${hint}`;
    }
    const scope = this.#sources.skipped.count > 0 ? " in what could be searched" : "";
    return `No matches found${scope}${this.#nearMisses.explanation ?? ""}`;
  }

  /** What the results do not show, once they have been read. */
  note(): string | undefined {
    const note = joined([
      this.#total,
      this.#matchedConversion &&
        "A document's lines are those of its conversion, as read_text_file shows it.",
      this.#matched && this.#nearMisses.note(),
      this.#sources.gitignored && "What .gitignore names was skipped, unless you set includeIgnored.",
      ...this.#sources.skipped.sentences(),
    ]);
    return note ? `[${note}]` : undefined;
  }

  async *#batches(): AsyncGenerator<Checked[]> {
    for await (const batch of this.#sources.batches(() => this.#matched)) {
      const files = await withoutMisses(widened(this.#request), batch, this.#signal);
      yield files;
      await this.#nearMisses.lookIn(files);
    }
  }
}
