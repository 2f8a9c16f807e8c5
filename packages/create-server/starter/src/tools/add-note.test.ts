import { connect } from "@plugboard/server-kit/testing";
import { expect, test } from "vitest";
import { server } from "../server.ts";

const plan = { title: "My plan", text: "Start small." };

test("a note is listed, can be read, and fills the prompt", async () => {
  await using client = await connect(server);
  await client.text("add_note", plan);
  expect(await client.text("list_notes")).toBe("My plan\nwelcome");

  const { resources } = await client.sdk.listResources();
  expect((await client.sdk.readResource({ uri: resources[0].uri })).contents[0].text).toBe(plan.text);
  const { messages } = await client.sdk.getPrompt({ name: "summarise", arguments: { title: plan.title } });
  expect(messages[0].content.text).toContain(plan.text);
});

test("a note is never replaced, and --max-notes limits their number", async () => {
  await using client = await connect(server, { args: ["--max-notes", "2"] });
  await client.text("add_note", plan);
  expect(await client.error("add_note", plan)).toContain("already a note");
  expect(await client.error("add_note", { ...plan, title: "Another" })).toContain("limit of 2 notes");
});
