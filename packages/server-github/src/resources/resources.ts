import { asResource, type Call, page, startingWith, ToolError } from "@plugboard/server-kit";
import { showContents } from "../code/contents.ts";
import { showIssues } from "../issues/show.ts";
import { showPull } from "../pulls/show.ts";
import { defineResource, type Services } from "../services.ts";

function numberIn(text: string): number {
  if (!/^[1-9]\d{0,9}$/.test(text)) throw new ToolError("The URI has to end in a number.");
  return Number(text);
}

const allowed = ({ github }: Services) =>
  github.scope.patterns.map((pattern) => pattern.split("/") as [string, string]);

/** From `--repos`, so that typing costs no requests. */
const complete = {
  owner: (typed: string, context: Services) =>
    startingWith(
      typed,
      allowed(context).map(([owner]) => owner),
    ),
  name: (typed: string, context: Services & Call & { others: Record<string, string> }) =>
    startingWith(
      typed,
      allowed(context).flatMap(([owner, name]) =>
        name !== "*" && owner === (context.others.owner?.toLowerCase() ?? owner) ? name : [],
      ),
    ),
};

export const file = defineResource({
  name: "file",
  uri: "github://{owner}/{name}/blob/{ref}/{+path}",
  description: "A file or folder. The ref HEAD is the default branch, and a slash in a ref is %2F.",
  mimeType: "text/plain",
  follows: "get_file_contents",
  complete,
  async read({ owner, name, ref, path }, context) {
    const args = { repo: `${owner}/${name}`, path, ...(ref !== "HEAD" && { ref }) };
    const repo = await context.github.read(args.repo, context);
    const parts = await showContents(repo, args, context.budget);
    const media = parts.find((part) => typeof part === "object" && "data" in part);
    return media ?? asResource(parts, "get_file_contents", args);
  },
});

export const issue = defineResource({
  name: "issue",
  uri: "github://{owner}/{name}/issues/{number}",
  description: "An issue with its comments.",
  mimeType: "text/plain",
  follows: "get_issue",
  complete,
  async read({ owner, name, number }, context) {
    const args = { repo: `${owner}/${name}`, numbers: [numberIn(number)] };
    const repo = await context.github.read(args.repo, context);
    return asResource(await page(showIssues(repo, args.numbers), context), "get_issue", args);
  },
});

export const pullRequest = defineResource({
  name: "pull_request",
  uri: "github://{owner}/{name}/pull/{number}",
  description: "A pull request with its checks, files, reviews and open threads.",
  mimeType: "text/plain",
  follows: "get_pull_request",
  complete,
  async read({ owner, name, number }, context) {
    const args = { repo: `${owner}/${name}`, number: numberIn(number) };
    const repo = await context.github.read(args.repo, context);
    return asResource(await page(showPull(repo, args.number), context), "get_pull_request", args);
  },
});
