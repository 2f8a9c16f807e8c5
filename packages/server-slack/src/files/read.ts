import { joined, limits, mediaTypeOf, page, type Part, quote, ToolError } from "@plugboard/server-kit";
import { oneLine, quoted } from "@plugboard/server-kit/remote";
import { type File, findFile, isCanvas } from "../access/file.ts";
import type { Slack } from "../access/workspace.ts";
import { emailText, fileLabel, isEmailFile } from "../messages/files.ts";
import { Names } from "../messages/names.ts";
import { addressOf, bytesOf } from "./download.ts";

const MAX_TEXT_BYTES = 20_000_000;
/** Above this size, Slack's reduced preview of an image is used, and a scanned PDF is not attached. */
const MAX_MEDIA_BYTES = 5_000_000;
const COMMON_IMAGE = /^image\/(png|jpeg|gif|webp)$/;
const SVG = "image/svg+xml";

interface FileReading {
  file: string;
  encoding?: string | undefined;
  offset?: number | undefined;
}

/** A file that is being read. */
interface Opened {
  slack: Slack;
  file: File;
  label: string;
  /** Returns the requested page of `text`, fenced as other people's. The notes come before it. */
  asText: (text: string, ...notes: unknown[]) => Promise<Part[]>;
}

export async function readFile(
  slack: Slack,
  { file: given, encoding, offset }: FileReading,
): Promise<Part[]> {
  const file = await findFile(slack, given);
  const { mimetype = "" } = file;
  const names = new Names(slack);
  await names.learn([], [file.user]);
  const label = `${fileLabel(file)}${file.user ? `, by @${names.person(file.user)}` : ""}`;
  const asText = async (text: string, ...notes: unknown[]) =>
    page(withNotes(joined(notes, "\n"), quoted(label, text)), { offset, budget: slack.call.budget });
  const opened = { slack, file, label, asText };

  if (file.filetype === "list")
    throw new ToolError(
      `${label} is read with slack_read_list, which the operator adds with --toolsets default,lists.`,
    );
  if (isEmailFile(file) && file.plain_text) return asText(emailText(file));
  const address = addressOf(file);
  if (!address) return [`${label} has no content that Slack serves. The workspace's plan may hide it.`];
  if (file.is_external)
    return [`${label} is not kept in Slack, but at ${oneLine(quote(file.url_private ?? address, 500))}.`];
  if (isCanvas(file)) {
    const { readCanvas } = await import("../canvas/read.ts");
    const { markdown, notes } = await readCanvas(slack, file, names);
    return asText(markdown, ...notes);
  }
  if (/^(audio|video)\//.test(mimetype)) return readTranscript(opened);
  if (mimetype.startsWith("image/") && mimetype !== SVG) return readImage(opened);
  return readTextOrDocument(opened, encoding);
}

function* withNotes(notes: string, pieces: Iterable<string>): Generator<string> {
  if (notes) yield notes;
  yield* pieces;
}

const unreadable = ({ label, file }: Opened) =>
  new ToolError(
    `${label} is ${oneLine(file.mimetype ?? "of an unknown type")}. What can be read is text up to 20 MB, images up to 50 MB, PDFs and Office files up to 100 MB, canvases, and clips that have a transcript.`,
  );

async function readImage(opened: Opened): Promise<Part[]> {
  const { slack, file, label, asText } = opened;
  const { mimetype = "", size = 0, thumb_1024: preview } = file;
  // Slack's own preview saves a large download, and exists for formats that the kit cannot convert.
  const usesPreview = preview && !(COMMON_IMAGE.test(mimetype) && size <= MAX_MEDIA_BYTES);
  if (!usesPreview && size > limits.sourceImageBytes) throw unreadable(opened);
  const data = await bytesOf(slack, file, usesPreview ? preview : undefined);
  // The kit shows SVG as text, and other people's text must be fenced.
  if ((await mediaTypeOf(data, mimetype)) === SVG) return asText(data.toString());
  return [usesPreview ? `${label}, reduced` : label, { data, mimeType: mimetype }];
}

/** Slack transcribes clips, and serves the whole transcript as WebVTT subtitles. */
async function readTranscript(opened: Opened): Promise<Part[]> {
  const { slack, file, asText } = opened;
  const { content, has_more: hasMore } = file.transcription?.preview ?? {};
  const note = "This is Slack's automatic transcript.";
  if (file.vtt) {
    const cues = (await bytesOf(slack, file, file.vtt)).toString().split(/\r?\n\r?\n/);
    const lines = cues.flatMap(
      (cue) => /([\d:]+)\.\d+ --> .*\r?\n([^]*)/.exec(cue)?.slice(1).join(" ").trim() ?? [],
    );
    return asText(lines.join("\n"), note);
  }
  if (content) return asText(content, joined([note, hasMore && "Slack gives only its start."]));
  throw unreadable(opened);
}

async function readTextOrDocument(opened: Opened, encoding: string | undefined): Promise<Part[]> {
  const { slack, file, label, asText } = opened;
  const { conversionNote, convertDocument, documentKind, kindByName, refuseLargeDocument } = await import(
    "@plugboard/server-kit/documents"
  );
  // The converter goes by the extension, which a name in Slack can lack.
  const name = kindByName(file.name ?? "") ? (file.name ?? "") : `${file.id}.${file.filetype}`;
  const size = file.size ?? 0;
  if (kindByName(name) || file.mimetype === "application/pdf") refuseLargeDocument(label, size);
  else if (size > MAX_TEXT_BYTES) throw unreadable(opened);

  const bytes = await bytesOf(slack, file);
  if (documentKind(name, bytes)) {
    const conversion = await convertDocument(bytes, oneLine(name), slack.timing.signal);
    const parts = await asText(conversion.text, conversionNote(conversion));
    // A scan has no text to convert, but some hosts can show the PDF itself to the model.
    const isScan = conversion.kind === "PDF" && conversion.incomplete === "scanned";
    return isScan && size <= MAX_MEDIA_BYTES
      ? [{ data: bytes, mimeType: "application/pdf" }, ...parts]
      : parts;
  }
  if (bytes.length > MAX_TEXT_BYTES) throw unreadable(opened);
  const { encodingOf } = await import("@plugboard/server-kit/files");
  const { bom, decode } = await encodingOf(label, bytes, encoding);
  return asText(decode(bytes.subarray(bom.length)));
}
