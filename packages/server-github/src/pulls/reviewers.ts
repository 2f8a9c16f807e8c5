import type { Repo } from "../access/github.ts";
import { bracketed } from "../text/lines.ts";
import { among, bareLogin, beyond } from "../text/names.ts";
import type { Steps } from "../text/steps.ts";

/** A name with a slash is a team's. */
function split(names: readonly string[]) {
  const bare = names.map(bareLogin);
  return {
    reviewers: bare.filter((name) => !name.includes("/")),
    team_reviewers: bare.filter((name) => name.includes("/")).map((name) => name.replace(/.*\//, "")),
  };
}

export async function requestReviews(
  repo: Repo,
  number: number,
  names: readonly string[] | undefined,
  steps: Steps,
): Promise<void> {
  if (!names?.length) return;
  const wanted = split(names);
  const { data } = await repo.rest.pulls.requestReviewers({ ...repo.at, pull_number: number, ...wanted });
  const have = [
    ...(data.requested_reviewers ?? []).map(({ login }) => login),
    ...(data.requested_teams ?? []).map(({ slug }) => slug),
  ];
  const all = Object.values(wanted).flat();
  const asked = among(all, have);
  const lost = beyond(all, have);
  if (asked.length > 0) steps.did(`review requested from ${bracketed(asked)}`);
  if (lost.length > 0)
    steps.note(`GitHub did not ask ${bracketed(lost)}: check the names, and that they have access.`);
}

export async function withdrawRequests(
  repo: Repo,
  number: number,
  names: readonly string[] | undefined,
  steps: Steps,
): Promise<void> {
  if (!names?.length) return;
  await repo.rest.pulls.removeRequestedReviewers({ ...repo.at, pull_number: number, ...split(names) });
  steps.did(`review no longer requested from ${bracketed(names)}`);
}
