import { type Conversion, documentLimits, megabytes, tooLarge, Unconvertible } from "./conversion.ts";
import { documentKind } from "./kinds.ts";
import { listZip, openZip } from "./zip.ts";

/** Throws if a file of this size would be refused. Call it before you read or download the file. */
export function refuseLargeDocument(name: string, size: number): void {
  if (size > documentLimits.fileBytes)
    throw tooLarge(`the limit for a document is ${megabytes(documentLimits.fileBytes)}`, name);
}

/**
 * Converts a document to Markdown, or a zip to a list of its files. `name` helps to detect the format, and names the
 * file in errors. If the file cannot be converted, it throws `Unconvertible`, which is a `ToolError`.
 */
export async function convertDocument(
  data: Uint8Array,
  name: string,
  signal: AbortSignal,
): Promise<Conversion> {
  const kind = documentKind(name, data);
  if (!kind) throw new Unconvertible("unsupported", "is not a document that can be converted to text.", name);
  refuseLargeDocument(name, data.length);
  if (kind === "zip") return { kind, text: listZip(await openZip(data, name)), leftOut: [] };

  const { converters } = await import("./pool.ts");
  const answer = await converters.run({ kind, data }, signal);
  if ("reason" in answer) throw new Unconvertible(answer.reason, answer.detail, name);
  return answer;
}
