import { expect } from "vitest";

export const canRead = async (client, path) => !(await client.call("read_text_file", { path })).isError;
export const canWrite = async (client, path) =>
  !(await client.call("write_file", { path, content: "x" })).isError;
export const complete = async (client, value) =>
  (
    await client.sdk.complete({
      ref: { type: "ref/resource", uri: "file://{+path}" },
      argument: { name: "path", value },
    })
  ).completion.values;

/** Every way to reach `path`. Each must be refused. */
export async function refusals(client, path, uri) {
  const edits = [{ oldText: "zzz", newText: "y" }];
  const calls = [
    ...[
      "read_text_file",
      "read_media_file",
      "get_file_info",
      "list_directory",
      "list_directory_with_sizes",
      "directory_tree",
      "create_directory",
    ].map((tool) => [tool, { path }]),
    ["search_files", { path, pattern: "*" }],
    ["write_file", { path, content: "x" }],
    ["edit_file", { path, edits }],
    ["edit_file", { path, edits, dryRun: true }],
  ];
  await expect(client.subscribe(uri)).rejects.toThrow("Access denied");
  return [
    ...(await Promise.all(calls.map((call) => client.error(...call)))),
    await client.text("read_multiple_files", { paths: [path] }),
    await client.sdk.readResource({ uri }).catch(({ message }) => message),
  ];
}
