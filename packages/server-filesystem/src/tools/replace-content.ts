import { field, listed } from "@plugboard/server-kit";
import type { Sandbox } from "@plugboard/server-kit/files";
import * as z from "zod";
import { Step } from "../history/step.ts";
import { allOrNothing } from "../history/transaction.ts";
import { applyReplacement } from "../replacing/apply.ts";
import { Replacement } from "../replacing/plan.ts";
import { describeReplacement } from "../replacing/report.ts";
import { defineTool } from "../services.ts";
import { withLockedPaths } from "../writing/change-files.ts";
import * as fields from "./fields.ts";

export const replaceContent = defineTool({
  name: "replace_content",
  title: "Replace text in many files",
  description:
    "Replace what search_content matches, in all text files or none. Unless literal, $1 is a group and $$ a dollar.",
  toolset: "write",
  covers: ["edit_file"],
  effect: "destructive",
  timeoutSeconds: 600,
  input: z.object({
    path: z.string(),
    pattern: fields.searchPattern,
    replacement: fields.shortText,
    literal: z.boolean().optional(),
    wholeWord: z.boolean().optional(),
    ignoreCase: z.boolean().optional(),
    glob: field.optionalText(),
    excludePatterns: fields.excludePatterns,
    includeIgnored: z.boolean().optional(),
    encoding: field.optionalText(),
    dryRun: z.boolean().optional(),
  }),
  run({ dryRun = false, ...request }, context) {
    const resolve = async (sandbox: Sandbox) => ({ paths: [(await sandbox.resolve(request.path)).path] });
    return withLockedPaths(context, resolve, async (writing) => {
      const replacement = new Replacement({ ...writing, conversions: context.conversions }, request);
      await replacement.plan();
      if (context.history)
        new Step(context.history, writing.sandbox, context.caller).requireRoom(
          "This replacement",
          replacement.historyBytes,
        );

      let warnings: string[] = [];
      const notes = dryRun
        ? []
        : await allOrNothing(context, writing, async (recording) => {
            warnings = await applyReplacement(recording, replacement);
          });
      const report = describeReplacement(replacement, request.glob, dryRun);
      return [report, listed(warnings, 3, "\n"), ...notes].filter(Boolean).join("\n");
    });
  },
});
