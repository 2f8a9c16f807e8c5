import { defineServer } from "@plugboard/server-kit";
import { explainOsError, realPath } from "@plugboard/server-kit/files";
import { historyPath } from "@plugboard/server-kit/history";
import manifest from "../package.json" with { type: "json" };
import { Scope } from "./access/scope.ts";
import { History } from "./history/history.ts";
import { options } from "./options.ts";
import { Conversions } from "./reading/conversions.ts";
import { LineIndexes } from "./reading/line-index.ts";
import { file } from "./resources/file.ts";
import { changeFiles } from "./tools/change-files.ts";
import { copyFile } from "./tools/copy-file.ts";
import { createDirectory } from "./tools/create-directory.ts";
import { deleteFile } from "./tools/delete-file.ts";
import { directoryTree } from "./tools/directory-tree.ts";
import { editFile } from "./tools/edit-file.ts";
import { getFileInfo } from "./tools/get-file-info.ts";
import { listAllowedDirectories } from "./tools/list-allowed-directories.ts";
import { listDirectory } from "./tools/list-directory.ts";
import { listDirectoryWithSizes } from "./tools/list-directory-with-sizes.ts";
import { moveFile } from "./tools/move-file.ts";
import { readMediaFile } from "./tools/read-media-file.ts";
import { readMultipleFiles } from "./tools/read-multiple-files.ts";
import { readTextFile } from "./tools/read-text-file.ts";
import { replaceContent } from "./tools/replace-content.ts";
import { searchContent } from "./tools/search-content.ts";
import { searchFiles } from "./tools/search-files.ts";
import { undo } from "./tools/undo.ts";
import { writeFile } from "./tools/write-file.ts";
import { VersionTable } from "./versions/table.ts";
import { Watchers } from "./watching/watchers.ts";
import { WriteQueue } from "./writing/queue.ts";

const tools = [
  readTextFile,
  readMediaFile,
  readMultipleFiles,
  writeFile,
  editFile,
  replaceContent,
  createDirectory,
  listDirectory,
  listDirectoryWithSizes,
  directoryTree,
  moveFile,
  copyFile,
  deleteFile,
  changeFiles,
  undo,
  searchFiles,
  searchContent,
  getFileInfo,
  listAllowedDirectories,
];

export const server = defineServer({
  name: "plugboard-filesystem",
  version: manifest.version,
  description: "read, search, edit and watch files inside the folders you name",
  instructions:
    "Paths are absolute, or relative to a folder in list_allowed_directories. A closing [note] gives the call that reads on, and is not part of the file.",
  openWorld: false,
  options,
  async setup(setup) {
    const folder = historyPath(setup.options.stateDir);
    const scope = new Scope(setup, folder ? [folder, await realPath(folder)] : []);
    const history = setup.options.noHistory ? undefined : new History(setup.options, setup.log);
    const writes = new WriteQueue();
    setup.onClose(async () => {
      history?.store.close();
      await writes.idle();
    });
    return {
      scope,
      writes,
      history,
      conversions: new Conversions(),
      lineIndexes: new LineIndexes(),
      versions: new VersionTable(setup.replicated ? setup.shared : undefined),
      watchers: new Watchers({ pollMs: setup.options.watchPoll, log: setup.log }),
    };
  },
  explain: explainOsError,
  tools,
  resources: [file],
  offer: ({ history }) => ({
    tools: tools.map((tool) =>
      tool === undo && !history ? { ...tool, unavailable: "the server was started with --no-history" } : tool,
    ),
  }),
});
