import { expect, test } from "vitest";
import { addPull, serve } from "../../test/serve.ts";

test("a pull request is a resource, whose repository completes from --repos", async () => {
  const { client, github } = await serve({ args: ["--repos", "octo/app,octo/lib,acme/*"] });
  await addPull(github);
  const { contents } = await client.sdk.readResource({ uri: "github://octo/app/pull/1" });
  expect(contents[0].text).toBe(await client.text("get_pull_request", { number: 1 }));
  const ref = { type: "ref/resource", uri: "github://{owner}/{name}/pull/{number}" };
  const { completion } = await client.sdk.complete({
    ref,
    argument: { name: "name", value: "" },
    context: { arguments: { owner: "octo" } },
  });
  expect(completion.values).toEqual(["app", "lib"]);
});
