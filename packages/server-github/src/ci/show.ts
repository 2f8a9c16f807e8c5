import { joined } from "@plugboard/server-kit";
import { oneLine, quoted } from "@plugboard/server-kit/remote";
import type { Repo } from "../access/github.ts";
import { messageOf, unless } from "../api/errors.ts";
import { showChecks } from "./checks.ts";
import { aroundError, numbered, readLog } from "./log.ts";
import { hasFailed, jobsOf, outcomeOf, runsAt } from "./runs.ts";

type Run = Awaited<ReturnType<typeof runsAt>>[number];
type Job = Awaited<ReturnType<typeof jobsOf>>[number];

/** A matrix mostly fails in one way, many times over. */
const MAX_LOGS = 3;
const LINES_AT_ONCE = 200;

export async function* showCommit(repo: Repo, sha: string): AsyncGenerator<string> {
  const [checks, runs] = await Promise.all([
    showChecks(repo, sha),
    runsAt(repo, sha).catch(unless(403, 404)),
  ]);
  yield `Commit ${sha}\n${checks.text}`;
  if (!runs) yield "The token may not read Actions, which has the logs.";
  yield* showRuns(repo, runs ?? [], false);
}

export async function* showRuns(repo: Repo, runs: readonly Run[], allJobs: boolean): AsyncGenerator<string> {
  let logs = 0;
  for (const run of runs) {
    yield oneLine(`run_id ${run.id} ${outcomeOf(run)}, on ${run.event}: ${run.name} (${run.path})`);
    if (!allJobs && run.status === "completed" && !hasFailed(run)) continue;
    const jobs = (await jobsOf(repo, run.id)).filter((job) => allJobs || hasFailed(job));
    const hasCause = jobs.some((job) => hasFailed(job) && job.conclusion !== "cancelled");
    for (const job of jobs) {
      // When one job of a matrix fails, the others are cancelled, and their logs say nothing. So is one that runs too long.
      const isBystander =
        job.conclusion === "cancelled" &&
        hasCause &&
        !(logs < MAX_LOGS && /maximum execution time/.test(await noticesOf(repo, job)));
      yield* hasFailed(job) && !isBystander && logs++ < MAX_LOGS ? showJob(repo, job) : [jobLine(job)];
    }
    if (jobs.length === 0 && hasFailed(run))
      yield `No job failed in it: the workflow may be invalid, or await approval. ${run.html_url}`;
  }
  if (logs > MAX_LOGS) yield `Only ${MAX_LOGS} logs are shown. Give a job_id for another.`;
}

/** Only these say why a job timed out or never started. A job has the id of its check run. */
async function noticesOf(repo: Repo, job: Job): Promise<string> {
  const found = await repo.rest.checks
    .listAnnotations({ ...repo.at, check_run_id: job.id, per_page: 10 })
    .catch(unless(403, 404));
  const failures = Array.isArray(found?.data)
    ? found.data.filter(({ annotation_level: level }) => level === "failure")
    : [];
  return failures.map(({ message }) => message?.slice(0, 500)).join("\n");
}

const failedStep = ({ steps = [] }: Job) => steps.find(hasFailed);

function jobLine(job: Job): string {
  const step = failedStep(job);
  return oneLine(
    joined(
      [`job_id ${job.id} ${outcomeOf(job)}: ${job.name}`, step && `at step ${step.number}: ${step.name}`],
      ", ",
    ),
  );
}

/** With `line`, the log from there; without, the part around its error. */
export async function* showJob(repo: Repo, job: Job, line?: number): AsyncGenerator<string> {
  yield jobLine(job);
  const log = await readLog(repo, job.id).catch(messageOf);
  const notices = typeof log === "string" || job.conclusion === "cancelled" ? await noticesOf(repo, job) : "";
  if (notices) yield* quoted("Its annotations", notices);
  if (typeof log === "string")
    return yield `No log${job.status === "completed" ? "" : " until the job ends"}. ${log}`;
  const text = line
    ? numbered(log, line - 1, line - 1 + LINES_AT_ONCE).join("\n")
    : aroundError(log, failedStep(job));
  yield* quoted(`From its log of ${log.length} lines (job_id and line read on from anywhere)`, text);
}
