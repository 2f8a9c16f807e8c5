import type { FileHandle } from "node:fs/promises";
import { copyOwnerAndMode, type OpenFile } from "@plugboard/server-kit/files";
import { applyAttributes, type Attributes } from "./attributes.ts";

/** These attributes certify the old content, so they are not copied. Linux also drops or renews them on a write. */
const TIED_TO_CONTENT = /^security\.(capability|ima|evm)$/;

/**
 * Gives the new file `next`, which lies at `path`, the owner, mode, extended attributes and ACL of `old`. Returns
 * false if any of them could not be copied, or could not be read in the first place.
 */
export async function copyMetadata(
  old: OpenFile,
  attributes: Attributes | undefined,
  next: FileHandle,
  path: string,
  local: boolean,
): Promise<boolean> {
  if (process.platform !== "win32") {
    const wanted = attributes?.filter(([name]) => !TIED_TO_CONTENT.test(name));
    if (!wanted || (await applyAttributes(path, wanted, { local })).length > 0) return false;
  }
  return (await copyOwnerAndMode(old.stats, next)) && !(await hasMacAcl(old.path, path));
}

/**
 * Whether any of `paths` has an ACL on macOS. There, unlike on Linux, an ACL is not among the extended attributes,
 * so it cannot be copied. `ls -e` prints its entries on numbered lines below the file's own.
 */
async function hasMacAcl(...paths: string[]): Promise<boolean> {
  if (process.platform !== "darwin") return false;
  const { execFile } = await import("node:child_process");
  return new Promise((resolve) => {
    execFile("/bin/ls", ["-ldenq", ...paths], { env: {} }, (_error, listing) =>
      resolve(/^ *0: /m.test(listing)),
    );
  });
}
