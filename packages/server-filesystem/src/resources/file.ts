import { fileURLToPath, pathToFileURL } from "node:url";
import {
  type Budget,
  more,
  quote,
  limits,
  type ResourcePage,
  ToolError,
  withNote,
} from "@plugboard/server-kit";
import { Unconvertible } from "@plugboard/server-kit/documents";
import { NotText, type OpenFile, type Place, type Sandbox } from "@plugboard/server-kit/files";
import { refuseArchivedSecrets } from "../reading/archived-secrets.ts";
import { mimeTypeOf, readMedia } from "../reading/media.ts";
import { type Reading, readPage } from "../reading/pages.ts";
import { TextFile } from "../reading/text-file.ts";
import { convertedKind, spanIn, type Viewing, viewOf } from "../reading/view.ts";
import { defineResource } from "../services.ts";
import { filesAfter } from "../walking/all-files.ts";
import { completePath } from "../walking/complete.ts";
import { entryLine, listFolder } from "../walking/listing.ts";
import { follow } from "../watching/follow.ts";
import { KnownVersions } from "../versions/known-versions.ts";

const PAGE_SIZE = 200;
/** Ends a URI that asks for a document as it is stored. */
const RAW = /\?raw$/;

export const file = defineResource({
  name: "file",
  title: "File",
  uri: "file://{+path}",
  description: "A file's content, or a directory's entries, by absolute path",

  async list(cursor, { scope, ask, signal }) {
    const resources: ResourcePage["resources"] = [];
    let last: string | undefined;
    for await (const { path, relative } of filesAfter(await scope.find(ask), cursor ?? "", signal)) {
      if (resources.length === PAGE_SIZE) return { resources, next: last };
      resources.push({ uri: pathToFileURL(path).href, name: relative });
      last = path;
    }
    return { resources };
  },

  async read({ uri }, context) {
    const sandbox = await context.scope.sandbox(context.ask);
    const place = await sandbox.resolve(pathOf(uri));
    const isFolder = (await sandbox.stat(place))?.isDirectory();
    if (isFolder) return entriesOf(sandbox, place, context.budget);
    using opened = await sandbox.openFile(place, context.signal);
    const shown = await new KnownVersions(context).reading(opened);
    const converted = RAW.test(uri) ? undefined : await documentOf(opened, place, { ...context, sandbox });
    const { span, ...content } = {
      span: [0, opened.size] as const,
      ...(converted ?? (await contentOf(opened, place, context))),
    };
    if (!converted) await refuseArchivedSecrets(sandbox, opened, context.signal);
    shown(span);
    return content;
  },

  complete: { path: async (typed, { scope, ask }) => completePath(await scope.find(ask), typed) },

  async watch({ uri }, context) {
    await follow(context.watchers, await context.scope.sandbox(context.ask), pathOf(uri), context);
  },
});

async function entriesOf(sandbox: Sandbox, place: Place, budget: Budget) {
  using folder = await sandbox.openFolder(place);
  const { entries, note } = await listFolder(sandbox, folder);
  const listing = [...entries.map(entryLine), ...(note ? ["", note] : [])].join("\n");
  const text = budget.fit(listing);
  const next = { path: place.spelt, offset: text.split("\n").length - 1 };
  return {
    text,
    mimeType: "text/plain",
    more: text === listing ? undefined : more("More entries follow.", next, "list_directory"),
  };
}

/** A document's first page of Markdown. Hosts take a PDF as it is, so only one too large to send is converted. */
async function documentOf(opened: OpenFile, place: Place, reading: Reading & Viewing) {
  const kind = convertedKind(opened);
  if (!kind || ((kind === "PDF" || kind === "zip") && opened.size <= limits.mediaBytes)) return undefined;
  const view = await viewOf(opened, reading).catch((error: unknown) => {
    if (!(error instanceof Unconvertible)) throw error;
  });
  if (!view?.note) return undefined;
  const budget = reading.budget.less(Buffer.byteLength(view.note) + 10);
  const page = await readPage(view.text, {}, { ...reading, budget });
  return {
    text: withNote(page.text, view.note),
    span: spanIn(opened, view, page),
    mimeType: "text/markdown",
    more: page.rest && more(page.rest.shown, { path: place.spelt, ...page.rest.range }, "read_text_file"),
  };
}

/** A text's first page, or any other file whole. */
async function contentOf(opened: OpenFile, place: Place, reading: Reading) {
  const named = await mimeTypeOf(place.path);
  try {
    if (named === "application/pdf") return await readMedia(opened);
    const { text, span, rest } = await readPage(await TextFile.of(opened), {}, reading);
    // Endings mislead: ".ts" is registered as video.
    const mimeType = named && /^text\/|(json|xml|yaml|toml|sql)$/.test(named) ? named : "text/plain";
    return {
      text,
      span,
      mimeType,
      more: rest && more(rest.shown, { path: place.spelt, ...rest.range }, "read_text_file"),
    };
  } catch (error) {
    // A large text in another encoding is better served by the message than as base64.
    const isLongText =
      opened.size > reading.budget.bytes && !opened.head.includes(0) && named?.startsWith("text/");
    if (error instanceof NotText && !isLongText) return await readMedia(opened);
    throw error;
  }
}

function pathOf(given: string): string {
  const uri = given.replace(RAW, "");
  // A URL parser drops these, which would leave the name of another file.
  if (/[?#\t\r\n]| $/.test(uri) || (process.platform !== "win32" && uri.includes("\\"))) {
    throw new ToolError(`In ${quote(uri, 200)}, percent-encode "?", "#", "\\" and white space.`);
  }
  try {
    return fileURLToPath(uri);
  } catch {
    throw new ToolError(`${quote(uri, 200)} is not a local file's URI, such as file:///home/me/notes.txt.`);
  }
}
