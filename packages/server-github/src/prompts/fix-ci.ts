import * as z from "zod";
import { definePrompt } from "../services.ts";
import { CAUTION } from "./caution.ts";
import { number, repo } from "./fields.ts";

export const fixCi = definePrompt({
  name: "fix_ci",
  title: "Fix failing CI",
  description: "Find why CI fails, and fix it.",
  follows: "get_ci",
  input: z.object({
    repo,
    number: number.optional().describe("A pull request; without one, the default branch"),
  }),
  get: ({ repo, number }, { github }) =>
    `CI fails on ${number ? `pull request #${number}` : "the default branch"} of ${github.nameOf(repo)}. Call get_ci, read the code that its log points to, and tell me the cause. If it is a flaky run, offer to rerun it. Otherwise fix the cause and not the test, with edits in one commit_files call, ${number ? "on the pull request's branch" : "on a new branch, and open a pull request"}.\n\n${CAUTION}`,
});
