import { needPush, userOf } from "../access.ts";
import { type Json, ok, refuse } from "../answer.ts";
import { compare, copyCommit, mergeTree, setRef } from "../git.ts";
import { findPull, labelOf } from "../pull.ts";
import type { RepoCall, Routes } from "../world.ts";

async function commitTo(call: RepoCall, repo: string, branch: string, commit: Json): Promise<string> {
  const { emulator } = call.world;
  const author = { name: call.login, email: `${call.login}@users.noreply.github.com` };
  const { sha } = await emulator.admin("POST", `${call.root}/git/commits`, { ...commit, author });
  await copyCommit(emulator, call.repo, repo, sha);
  await setRef(emulator, repo, `heads/${branch}`, sha);
  return sha;
}

export const merges: Routes = {
  async "PUT /pulls/:number/update-branch"(call, number) {
    const { world, repo } = call;
    const { pull, issue } = await findPull(call, number);
    const { head, base } = pull;
    if (issue.user.login !== call.login) needPush(call, 403);
    if ((call.body.expected_head_sha ?? head.sha) !== head.sha) {
      refuse(422, "expected head sha didn't match current head ref.");
    }
    if ((await compare(world.emulator, repo, base.sha, head.sha)).behind_by === 0) {
      refuse(422, "There are no new commits on the base branch.");
    }
    await commitTo(call, head.repo, head.ref, {
      message: `Merge branch '${base.ref}' into ${head.ref}`,
      tree:
        (await mergeTree(world.emulator, repo, head.sha, base.sha)) ??
        refuse(422, "merge conflict between base and head"),
      parents: [head.sha, base.sha],
    });
    return ok(
      { message: "Updating pull request branch.", url: `${world.url}${call.root}/pulls/${number}` },
      202,
    );
  },

  async "PUT /pulls/:number/merge"(call, number) {
    const { world, body, repo } = call;
    const { pull, issue } = await findPull(call, number);
    const { head, base } = pull;
    needPush(call, 404);
    if (pull.draft) refuse(405, "Pull Request is still a draft");
    if ((body.sha ?? head.sha) !== head.sha)
      refuse(409, "Head branch was modified. Review and try the merge again.");
    const tree = issue.state === "open" && (await mergeTree(world.emulator, repo, base.sha, head.sha));
    if (!tree) refuse(405, "Pull Request is not mergeable");
    const method: string = body.merge_method ?? "merge";
    if (!call.repository[method === "merge" ? "allow_merge_commit" : `allow_${method}_merge`]) {
      const kind = { squash: "Squash merges", rebase: "Rebase merges" }[method] ?? "Merge commits";
      refuse(405, `${kind} are not allowed on this repository.`);
    }

    const title =
      method === "merge"
        ? `Merge pull request #${number} from ${labelOf(head).replace(":", "/")}`
        : `${issue.title} (#${number})`;
    const message = [body.commit_title ?? title, body.commit_message].filter(Boolean).join("\n\n");
    // A rebase lands as one commit, like a squash.
    const parents = method === "merge" ? [base.sha, head.sha] : [base.sha];
    const sha = await commitTo(call, repo, base.ref, { message, tree, parents });
    const closed = await world.emulator.admin("PATCH", `${call.root}/issues/${number}`, { state: "closed" });
    pull.merge = { sha, at: closed.closed_at, by: await userOf(world, call.login) };
    return ok({ sha, merged: true, message: "Pull Request successfully merged" });
  },
};
