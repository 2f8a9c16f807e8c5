import * as z from "zod";
import { definePrompt } from "../services.ts";
import { CAUTION } from "./caution.ts";
import { number, repo } from "./fields.ts";

export const review = definePrompt({
  name: "review_pull_request",
  title: "Review a pull request",
  description: "Review a pull request.",
  follows: "get_diff",
  input: z.object({ repo, number }),
  get: ({ repo, number }, { github }) =>
    `Review pull request #${number} of ${github.nameOf(repo)}. Read it with get_pull_request and all of get_diff, and use get_file_contents at its head_sha where the diff is not enough. Look for bugs, missing tests and risks before style, and do not repeat an open thread. Show me your findings, each with its path and line. When I agree, post them in one review_pull_request call, with that head_sha.\n\n${CAUTION}`,
});
