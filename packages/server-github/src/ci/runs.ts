import type { Repo } from "../access/github.ts";
import { allItems, unwrap } from "../api/pages.ts";

interface Progressing {
  status: string | null;
  conclusion: string | null;
}

export const FAILED = [
  "failure",
  "error",
  "timed_out",
  "cancelled",
  "startup_failure",
  "action_required",
  "stale",
];

export const outcomeOf = ({ status, conclusion }: Progressing) => conclusion ?? status ?? "pending";
export const hasFailed = (each: Progressing) => FAILED.includes(outcomeOf(each));

/** The newest run of each workflow for a commit, since an older one may have been cancelled for it. */
export async function runsAt(repo: Repo, sha: string) {
  const runs = await allItems((paging) =>
    unwrap(
      repo.rest.actions.listWorkflowRunsForRepo({ ...repo.at, head_sha: sha, ...paging }),
      (data) => data.workflow_runs,
    ),
  );
  const newest = runs.filter((run) => run.head_sha === sha).sort((a, b) => a.id - b.id);
  return [...new Map(newest.map((run) => [`${run.workflow_id} ${run.event}`, run])).values()];
}

export const jobsOf = (repo: Repo, runId: number) =>
  allItems((paging) =>
    unwrap(
      repo.rest.actions.listJobsForWorkflowRun({ ...repo.at, run_id: runId, ...paging }),
      (data) => data.jobs,
    ),
  );
