import * as z from "zod";
import { definePrompt } from "../services.ts";

export const explore = definePrompt({
  name: "explore_database",
  title: "Explore a database",
  description: "Get to know a database, or answer a question from it.",
  follows: "read_query",
  input: z.object({
    database: z.string().optional(),
    question: z.string().optional().describe("What you want to find out"),
  }),
  async get({ database, question }, context) {
    const chosen = context.databases.get(database);
    const [schema, rest] = await chosen.run("overview", {}, { ...context, budget: context.budget.share(2) });
    const task = question
      ? `Answer this question from it: ${question}`
      : "Tell me what it is about, how its main tables relate, and anything odd in the data. Then suggest three questions that it can answer.";
    return [
      `This is ${rest ? "the start of " : ""}the schema of the SQLite database ${chosen.name}${rest ? "; list_tables has the rest" : ""}:`,
      schema as string,
      task,
      "Use describe_table with profile to see what a column holds, and read_query to count and aggregate in SQL rather than paging through rows. Show the query behind each figure, and change nothing.",
    ].join("\n\n");
  },
});
