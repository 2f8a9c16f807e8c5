import { expect, test } from "vitest";
import { serve } from "../../test/serve.ts";

const bytes = Buffer.from([0x89, 0, 1, 255]);
const data = bytes.toString("base64");

test("images and audio go out as such, and anything else as an embedded resource", async () => {
  const { client, uri } = await serve({ "a.PNG": bytes, "a.flac": bytes, "a.bin": bytes });
  const read = async (path) => (await client.call("read_media_file", { path })).content;
  expect(await read("a.PNG")).toEqual([{ type: "image", mimeType: "image/png", data }]);
  expect(await read("a.flac")).toEqual([{ type: "audio", mimeType: "audio/flac", data }]);
  expect(await read("a.bin")).toEqual([
    { type: "resource", resource: { uri: uri("a.bin"), mimeType: "application/octet-stream", blob: data } },
  ]);
});

test("what would break a client, or flood a model, is refused", async () => {
  const { client } = await serve({
    "a.png": Buffer.alloc(8e6),
    "b.png": Buffer.alloc(6e6),
    "a.zip": Buffer.alloc(1e5),
  });
  expect(await client.error("read_media_file", { path: "a.png" })).toContain("limit");
  expect(await client.error("read_media_file", { path: "a.zip" })).toContain("limit");
  expect((await client.call("read_media_file", { path: "b.png" })).content[0].data).toHaveLength(8e6);
});
