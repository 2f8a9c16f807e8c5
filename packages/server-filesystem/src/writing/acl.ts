import type { OpenFile } from "@plugboard/server-kit/files";

/**
 * Whether putting `staged` in place of `old` would drop a POSIX ACL, or add one that its folder hands
 * down. With an ACL the mode's group bits are a ceiling for named users, so either change could open
 * the file to more people. Node cannot see ACLs, and `ls` can: it is asked only where those bits
 * grant more than everyone has anyway.
 */
export async function aclWouldChange({ path, stats: { mode } }: OpenFile, staged: string): Promise<boolean> {
  if (process.platform === "win32" || ((mode >> 3) & ~mode & 0o7) === 0) return false;
  const { execFile } = await import("node:child_process");
  return new Promise((resolve) => {
    execFile("/bin/ls", ["-ldnq", path, staged], { env: {} }, (_error, listing) =>
      resolve(/^.{10}\+/m.test(listing)),
    );
  });
}
