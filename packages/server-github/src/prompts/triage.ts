import * as z from "zod";
import { definePrompt } from "../services.ts";
import { CAUTION } from "./caution.ts";
import { repo } from "./fields.ts";

export const triage = definePrompt({
  name: "triage_issues",
  title: "Triage issues",
  description: "Label, answer or close a repository's open issues.",
  follows: "get_issue",
  input: z.object({ repo }),
  get: ({ repo }, { github }) =>
    `Triage the open issues of ${github.nameOf(repo)}. Get its labels with get_repo and its issues with list_issues, then read those without labels in one get_issue call. For each, propose labels that exist, and say whether it is a duplicate or lacks information. Show me that as a table. When I agree, apply it in one update_issues call.\n\n${CAUTION}`,
});
