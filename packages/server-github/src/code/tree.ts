import { isUtf8 } from "node:buffer";
import { nodeCrypto, ToolError } from "@plugboard/server-kit";
import type { Repo } from "../access/github.ts";

export interface Entry {
  path: string;
  mode: string;
  type: string;
  sha: string;
  size?: number | undefined;
}

/** Reads a commit's files one folder at a time, because GitHub can truncate a recursive listing. */
export class Tree {
  readonly #repo: Repo;
  readonly #root: Entry;
  readonly #folders = new Map<string, Promise<Entry[]>>();

  constructor(repo: Repo, sha: string) {
    this.#repo = repo;
    this.#root = { path: "", mode: "040000", type: "tree", sha };
  }

  async find(path: string): Promise<Entry | undefined> {
    let entry: Entry | undefined = this.#root;
    for (const name of path ? path.split("/") : []) {
      entry =
        entry?.type === "tree" ? (await this.entries(entry)).find((each) => each.path === name) : undefined;
    }
    return entry;
  }

  entries({ sha }: Entry): Promise<Entry[]> {
    const listing = this.#folders.get(sha) ?? this.#fetch(sha);
    this.#folders.set(sha, listing);
    return listing;
  }

  async #fetch(sha: string): Promise<Entry[]> {
    const { data } = await this.#repo.rest.git.getTree({ ...this.#repo.at, tree_sha: sha });
    if (data.truncated) throw new ToolError("A folder on that path has more entries than GitHub lists.");
    return data.tree;
  }
}

/** Larger files are fetched raw. As base64 in JSON they would take several times their size in memory. */
const MAX_AS_JSON = 8 * 1024 * 1024;

export async function readBlob(repo: Repo, { sha, size = 0 }: Pick<Entry, "sha" | "size">): Promise<Buffer> {
  if (size > MAX_AS_JSON)
    return (await repo.bytes(`/repos/${repo.name}/git/blobs/${sha}`, "application/vnd.github.raw+json")).body;
  return Buffer.from((await repo.rest.git.getBlob({ ...repo.at, file_sha: sha })).data.content, "base64");
}

export function blobId(bytes: Buffer): string {
  return nodeCrypto().createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

/** Undefined for a binary file, or text in another encoding than UTF-8. A byte order mark is kept. */
export const textOf = (bytes: Buffer) => (isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined);
