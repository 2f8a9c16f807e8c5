import { basename } from "node:path";
import { counted, joined, nodeCrypto, quote, ToolError } from "@plugboard/server-kit";
import type { Sandbox } from "@plugboard/server-kit/files";
import { jsonIn, oneLine } from "@plugboard/server-kit/remote";
import type { Repo } from "../access/github.ts";
import type { Steps } from "../text/steps.ts";

/** A file is held in memory while it is sent. */
const MAX_BYTES = 500 * 1024 * 1024;
const MAX_LISTED = 100;

export interface Asset {
  name: string;
  size: number;
  state: string;
  download_count: number;
  digest?: string | null;
  browser_download_url: string;
}

export interface Upload {
  name: string;
  read(): Promise<Buffer>;
}

export function assetLines(assets: readonly Asset[]): string[] {
  const lines = assets
    .slice(0, MAX_LISTED)
    .map(({ name, size, state, download_count: downloads }) =>
      oneLine(
        joined(
          [
            `Asset ${name}`,
            counted(size, "byte"),
            counted(downloads, "download"),
            state !== "uploaded" && "upload incomplete",
          ],
          ", ",
        ),
      ),
    );
  return assets.length > MAX_LISTED ? [...lines, `… and ${assets.length - MAX_LISTED} more assets.`] : lines;
}

/** Checks every file before anything is written. A file that the release already has, byte for byte, is left out. */
export async function planUploads(
  folder: Sandbox | undefined,
  paths: readonly string[],
  existing: readonly Asset[],
  signal: AbortSignal,
): Promise<Upload[]> {
  if (paths.length === 0) return [];
  if (!folder)
    throw new ToolError(
      "Nothing was changed. To upload assets, the operator has to start the server with --files-dir.",
    );
  const uploads: Upload[] = [];
  for (const path of paths) {
    const open = async () => folder.openFile(await folder.resolve(path, "read"), signal, "read");
    const refusal = (reason: string) => new ToolError(`Nothing was changed. ${quote(path, 300)} ${reason}`);
    // GitHub would replace the spaces itself, and the asset would then not be recognised by a repeated call.
    const name = basename(path).replace(/\s+/g, ".");
    using file = await open();
    if (file.size === 0) throw refusal("is empty, and GitHub does not accept an empty asset.");
    if (file.size > MAX_BYTES) throw refusal(`has ${file.size} bytes, and the limit is ${MAX_BYTES}.`);
    if (uploads.some((each) => each.name === name))
      throw refusal("has the same file name as another of the assets.");
    const old = existing.find((each) => each.name === name);
    if (old) {
      const hash = nodeCrypto().createHash("sha256");
      for await (const chunk of file.chunks()) hash.update(chunk);
      if (old.digest === `sha256:${hash.digest("hex")}`) continue;
      throw refusal(
        "has the name of an existing asset, which is never replaced. Rename the file, or have the person delete the asset.",
      );
    }
    const read = async () => {
      using again = await open();
      if (again.size !== file.size)
        throw new ToolError(`${quote(path, 300)} is still being written, so it was not uploaded.`);
      return await again.read(0, again.size);
    };
    uploads.push({ name, read });
  }
  return uploads;
}

export async function uploadAssets(
  repo: Repo,
  uploadUrl: string,
  uploads: readonly Upload[],
  steps: Steps,
): Promise<void> {
  for (const upload of uploads) {
    // The address ends in a URI template, {?name,label}.
    const url = `${uploadUrl.replace(/\{.*/, "")}?name=${encodeURIComponent(upload.name)}`;
    // GitHub may change special characters in the name, so report the name that it chose.
    const { name, size } = jsonIn(await repo.upload(url, await upload.read())) as Asset;
    steps.did(oneLine(`uploaded ${name} (${counted(size, "byte")})`));
  }
}
