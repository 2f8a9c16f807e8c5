import { ToolError } from "@plugboard/server-kit";
import { errorCode } from "@plugboard/server-kit/files";

// Extended attributes. Linux keeps ACLs among them, and macOS keeps tags and resource forks there.
// The library takes paths and follows no link, so give these functions what `Folder.at` returns.

/** Names with their values in base64. The history stores them in this form. */
export type Attributes = readonly (readonly [name: string, value: string])[];

/** macOS sets these itself, and lets no program copy or remove them. */
const SET_BY_SYSTEM = /^com\.apple\.(provenance|macl|rootless)$/;

export const isAcl = (name: string) => name.startsWith("system.posix_acl_");

/** Whether a person or a program set it. The others, such as a security label, belong to one system or device. */
export const isUsersOwn = (name: string) => name.startsWith("user.") || isAcl(name);

let loading: Promise<typeof import("@napi-rs/xattr") | undefined> | undefined;

/** Loaded on first use. Undefined on a system that it has no binary for, such as Windows. */
function library() {
  return (loading ??= import("@napi-rs/xattr").catch(() => undefined));
}

/**
 * The attributes of the file, folder or link at `path`, or undefined if they cannot be read. On a `local` disk they
 * are listed synchronously, which costs less than a trip through the thread pool.
 */
export async function readAttributes(path: string, local = false): Promise<Attributes | undefined> {
  const xattr = await library();
  const list = async () => (local ? xattr?.listAttributesSync(path) : xattr?.listAttributes(path));
  const names = await list().catch((error: unknown) => {
    if (errorCode(error) === "InvalidArg") {
      throw new ToolError(
        "A file has an extended attribute whose name is not valid UTF-8, so it cannot be kept. Nothing was changed.",
      );
    }
    // The library gives the system's error only as text.
    return /not supported/i.test(String(error)) ? [] : undefined;
  });
  if (!names) return undefined;
  const attributes: [string, string][] = [];
  for (const name of names.filter((each) => !SET_BY_SYSTEM.test(each)).sort()) {
    const value = await xattr?.getAttribute(path, name);
    if (!value) return undefined;
    attributes.push([name, value.toString("base64")]);
  }
  return attributes;
}

/**
 * Gives `wanted` to the new file, folder or link at `path`. Unless `keepInherited`, it also removes an ACL that was
 * inherited from the folder. Returns the names that could not be set or removed.
 */
export async function applyAttributes(
  path: string,
  wanted: Attributes,
  { keepInherited = false, local = false } = {},
): Promise<string[]> {
  const xattr = await library();
  if (!xattr) return wanted.map(([name]) => name);
  const present = new Map(await readAttributes(path, local));
  const failed: string[] = [];
  // ACLs come last, since one can take away the permission to set anything else.
  for (const [name, value] of wanted.toSorted(([a], [b]) => Number(isAcl(a)) - Number(isAcl(b)))) {
    if (present.get(name) !== value) {
      await xattr.setAttribute(path, name, Buffer.from(value, "base64")).catch(() => failed.push(name));
    }
    present.delete(name);
  }
  for (const name of keepInherited ? [] : [...present.keys()].filter(isAcl)) {
    await xattr.removeAttribute(path, name).catch(() => failed.push(name));
  }
  return failed;
}
