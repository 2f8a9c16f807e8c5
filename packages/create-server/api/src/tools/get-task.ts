import { field, page } from "@plugboard/server-kit";
import { quoted } from "@plugboard/server-kit/remote";
import * as z from "zod";
import { defineTool } from "../services.ts";
import { taskLine } from "../task-line.ts";

export const getTask = defineTool({
  name: "get_task",
  title: "Read a task",
  description: "Read one task with its notes, by an id from list_tasks.",
  effect: "read",
  input: z.object({ id: z.string(), offset: field.offset() }),
  async run({ id, offset }, { tracker, ...call }) {
    const task = await tracker.get(call, id);
    // `quoted` puts other people's text in a code fence. `page` splits a long result over several calls.
    return page([taskLine(task), ...quoted("Notes", task.notes)], { offset, budget: call.budget });
  },
});
