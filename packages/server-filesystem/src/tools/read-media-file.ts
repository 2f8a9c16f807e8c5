import { pathToFileURL } from "node:url";
import { isMediaType, limits } from "@plugboard/server-kit";
import * as z from "zod";
import { refuseArchivedSecrets } from "../reading/archived-secrets.ts";
import { readMedia } from "../reading/media.ts";
import { defineTool } from "../services.ts";
import { KnownVersions } from "../versions/known-versions.ts";

export const readMediaFile = defineTool({
  name: "read_media_file",
  title: "Read a media file",
  description: "View an image (a large one is reduced), or read an audio, PDF or small binary file.",
  toolset: "read",
  effect: "read",
  input: z.object({ path: z.string() }),
  async run({ path }, context) {
    const { scope, ask, signal, budget } = context;
    const sandbox = await scope.sandbox(ask);
    using file = await sandbox.openFile(await sandbox.resolve(path), signal);
    const most = { imageBytes: limits.sourceImageBytes, otherBytes: Math.floor(budget.bytes / 2) };
    const shown = await new KnownVersions(context).reading(file);
    const { data, mimeType, named } = await readMedia(file, most);
    await refuseArchivedSecrets(sandbox, file, signal);
    shown([0, file.size]);
    const media = { data, mimeType, uri: pathToFileURL(file.path).href };
    if (!named || !isMediaType(named) || isMediaType(mimeType)) return media;
    return [media, `[The name says ${named}, but the content (${data.length} bytes) is not of that type.]`];
  },
});
