import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { matches, times } from "../lists.ts";
import { openFiles } from "../servers.ts";
import { defineTask } from "./task.ts";

const decision = (week: number) => `We agreed to ship build ${week} once the migration has been reviewed.`;
const item = (n: number) =>
  `## Item ${n}\n\nBen went through what had changed since the last meeting, and Ana asked whether support had seen any more reports. Nobody had, so it stays on the list for another week.\n\n`;

export const summariseNotes = defineTask({
  method:
    "“Read my meeting notes and write what we decided to decisions.md.” Both sides list the folder, read every note in a batch and write the file. The official filesystem server returns a batch of any size, and ours pages at 40 KB.",
  name: (scale) => `Summarise ${12 * scale} meeting notes into a file`,
  async attempt(side, setting) {
    const root = join(setting.folder, side);
    const decisions = times(12 * setting.scale, decision);
    mkdirSync(root);
    for (const [index, text] of decisions.entries())
      writeFileSync(
        join(root, `week-${index + 1}.md`),
        `# Weekly meeting\n\n${times(8, item).join("")}${text}\n`,
      );

    await using client = await openFiles(side, setting, root);
    const listing = await client.whole("list_directory", { path: "." });
    const notes = await client.whole("read_multiple_files", {
      paths: matches(listing, /^\[FILE\] (.*)/gm).flat(),
    });
    // Stands for the model's reading, which no search could replace.
    const content = matches(notes, /^(We agreed .*)/gm).join("\n");
    await client.call("write_file", { path: "decisions.md", content });

    assert.deepEqual(readFileSync(join(root, "decisions.md"), "utf8").split("\n").sort(), decisions.sort());
    return client;
  },
});
