import { allSettled } from "@plugboard/server-kit";
import { unchanged } from "../writing/bytes.ts";
import { replaceFile } from "../writing/replace.ts";
import { SharedSites } from "../writing/shared-sites.ts";
import type { Site, Writing } from "../writing/site.ts";
import { writersOf } from "../writing/writers.ts";
import type { Replacement } from "./plan.ts";
import type { Rewrite } from "./rewrite.ts";

/** Writing files side by side overlaps their waits for the disk. Each holds up to six descriptors. */
const AT_ONCE = 48;
/** An older search for a file's writers is repeated, as after a wait for a lock. */
const WRITERS_VALID_MS = 500;

type FindWriters = NonNullable<Writing["findWriters"]>;

/** Writes each planned file with the code that `edit_file` uses. Returns any warnings. */
export async function applyReplacement(writing: Writing, replacement: Replacement): Promise<string[]> {
  const { rewrites } = replacement;
  const warnings: string[] = [];
  let done = 0;
  async function write(planned: Rewrite, site: Site, findWriters: FindWriters): Promise<void> {
    const warning = await replaceFile({ ...writing, findWriters }, site, "edit", async (old) => {
      if (!old) throw await writing.sandbox.notFound(site.place);
      if (planned.content && unchanged(planned.stats, old.stats)) return [planned.content];
      // Another program has saved the file since the check, or its new content was not kept.
      const fresh = await replacement.contentFor(old);
      planned.count = fresh?.count ?? 0;
      return fresh?.content && [fresh.content];
    });
    if (warning) warnings.push(`${planned.path}: ${warning}`);
    writing.progress(++done, rewrites.length);
  }

  async function writeAll(files: Rewrite[], atOnce: number): Promise<void> {
    await using sites = new SharedSites(writing, files);
    const queue = withWriters(sites.inOrder, atOnce);
    // All the lanes draw from one generator. A lane that fails closes it, so that no further file is begun.
    const lane = async () => {
      for (const [planned, findWriters] of queue) {
        writing.signal.throwIfAborted();
        await sites.use(planned, (site) => write(planned, site, findWriters));
      }
    };
    await allSettled(Array.from({ length: atOnce }, lane));
  }

  const kept = rewrites.filter(({ content }) => content);
  await writeAll(kept, AT_ONCE);
  // Content that was not kept is made one file at a time, to bound the memory.
  for (const rewrite of rewrites) if (!rewrite.content) await writeAll([rewrite], 1);
  return warnings;
}

/** Looks for the writers of `count` files at a time, just before their turn, since a search goes through every process. */
function* withWriters(files: readonly Rewrite[], count: number): Generator<[Rewrite, FindWriters]> {
  for (let first = 0; first < files.length; first += count) {
    yield* files.slice(first, first + count).map((file): [Rewrite, FindWriters] => {
      const writers = writersOf(file);
      // The file's turn may never come, and then nothing awaits this.
      writers.catch(() => {});
      const expires = performance.now() + WRITERS_VALID_MS;
      return [
        file,
        (old) => (unchanged(file.stats, old.stats) && performance.now() < expires ? writers : writersOf(old)),
      ];
    });
  }
}
