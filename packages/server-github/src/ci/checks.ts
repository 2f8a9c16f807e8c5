import { joined } from "@plugboard/server-kit";
import { oneLine } from "@plugboard/server-kit/remote";
import type { Repo } from "../access/github.ts";
import { unless } from "../api/errors.ts";
import { allItems, unwrap } from "../api/pages.ts";
import { FAILED, jobsOf, outcomeOf, runsAt } from "./runs.ts";

interface Check {
  name: string;
  state: string;
  /** For one that has no log here. */
  details?: string;
}

const FINE = ["success", "skipped", "neutral"];
const MAX_NAMED = 30;

/** Check runs and commit statuses as one list. GitHub's combined status leaves out the first, and so all of Actions. */
export async function showChecks(repo: Repo, sha: string): Promise<{ text: string; failed: boolean }> {
  const [runs, statuses] = await Promise.all([checkRuns(repo, sha), commitStatuses(repo, sha)]);
  // A fine-grained token cannot be given the permission for check runs.
  const jobs = runs ? [] : await actionsJobs(repo, sha).catch(unless(403, 404));
  const checks = [...(runs ?? jobs ?? []), ...(statuses ?? [])];
  const counts = new Map<string, number>();
  for (const { state } of checks) counts.set(state, (counts.get(state) ?? 0) + 1);
  const failed = checks.filter(({ state }) => FAILED.includes(state));
  const named = [
    ...failed,
    ...checks.filter(({ state }) => !FAILED.includes(state) && !FINE.includes(state)),
  ];
  const unread = joined(
    [!runs && (jobs ? "checks outside Actions" : "checks or Actions"), !statuses && "commit statuses"],
    " or ",
  );
  const lines = [
    `Checks: ${[...counts].map(([state, count]) => `${count} ${state}`).join(", ") || "none"}.${unread && ` Not readable with this token: ${unread}.`}`,
    ...named
      .slice(0, MAX_NAMED)
      .map(({ state, name, details }) =>
        oneLine(joined([`${state}:`, name, details && `(${details.slice(0, 400)})`])),
      ),
    named.length > MAX_NAMED && `… and ${named.length - MAX_NAMED} more that have not passed.`,
  ];
  return { text: joined(lines, "\n"), failed: failed.length > 0 };
}

async function checkRuns(repo: Repo, ref: string): Promise<Check[] | undefined> {
  const runs = await allItems((paging) =>
    unwrap(repo.rest.checks.listForRef({ ...repo.at, ref, ...paging }), (data) => data.check_runs),
  ).catch(unless(403, 404));
  if (!runs) return undefined;
  // GitHub keeps the checks of a run that a newer one has replaced. Two workflows can share a job's name, though.
  const isActions = (run: (typeof runs)[number]) => run.app?.slug === "github-actions";
  const repeats = new Set(runs.map(({ name }) => name)).size < runs.length;
  const current = repeats ? await runsAt(repo, ref).catch(unless(403, 404)) : undefined;
  const isCurrent = (run: (typeof runs)[number]) =>
    !current || !isActions(run) || current.some(({ check_suite_id: id }) => id === run.check_suite?.id);
  const standing = runs.filter(isCurrent).sort((a, b) => a.id - b.id);
  const newest = new Map(
    standing.map((run) => [isActions(run) ? run.id : `${run.app?.id} ${run.name}`, run]),
  );
  return [...newest.values()].map((run) => ({
    name: run.name,
    state: outcomeOf(run),
    details: isActions(run) ? "" : joined([run.details_url, run.output.title, run.output.summary], "; "),
  }));
}

async function commitStatuses(repo: Repo, ref: string): Promise<Check[] | undefined> {
  const statuses = await allItems((paging) =>
    unwrap(
      repo.rest.repos.getCombinedStatusForRef({ ...repo.at, ref, ...paging }),
      (data) => data.statuses ?? [],
    ),
  ).catch(unless(403, 404));
  return statuses?.map(({ context, state, description, target_url: url }) => ({
    name: context,
    state,
    details: joined([url, description], "; "),
  }));
}

async function actionsJobs(repo: Repo, sha: string): Promise<Check[]> {
  const checks: Check[] = [];
  for (const run of await runsAt(repo, sha)) {
    const jobs = await jobsOf(repo, run.id);
    checks.push(
      ...(jobs.length > 0 ? jobs : [run]).map((each) => ({ name: each.name ?? "", state: outcomeOf(each) })),
    );
  }
  return checks;
}
