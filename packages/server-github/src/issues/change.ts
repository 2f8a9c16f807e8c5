import { ToolError } from "@plugboard/server-kit";
import { restore } from "@plugboard/server-kit/remote";
import type { Repo } from "../access/github.ts";
import { bracketed, labelNames } from "../text/lines.ts";
import { among, bareLogin, beyond } from "../text/names.ts";
import type { Steps } from "../text/steps.ts";
import { dropped } from "./dropped.ts";
import { assignedIn, stateOf, type Topic, transferOf } from "./topic.ts";

export interface Update {
  number: number;
  title?: string | undefined;
  body?: string | undefined;
  state?: "open" | "closed" | "not_planned" | undefined;
  add_labels?: string[] | undefined;
  remove_labels?: string[] | undefined;
  add_assignees?: string[] | undefined;
  remove_assignees?: string[] | undefined;
  milestone?: number | undefined;
  comment?: string | undefined;
}

interface Change {
  issues: Repo["rest"]["issues"];
  at: Repo["at"] & { issue_number: number };
  before: Topic & { body?: string | null };
  steps: Steps;
}

/** Labels and assignees have endpoints of their own, since PATCH would replace all of them. */
export async function changeIssue(repo: Repo, update: Update, steps: Steps): Promise<void> {
  const { issues } = repo.rest;
  const at = { ...repo.at, issue_number: update.number };
  const { data: before } = await issues.get(at);
  const transfer = transferOf(before, repo);
  if (transfer) throw new ToolError(`It ${transfer}`);

  // First, so that it stands above the closing that it explains.
  if (update.comment)
    steps.did(`comment ${(await issues.createComment({ ...at, body: update.comment })).data.id} added`);
  for (const part of [setFields, setLabels, setAssignees]) await part({ issues, at, before, steps }, update);
}

async function setFields(
  { issues, at, before, steps }: Change,
  { title, body, state, milestone }: Update,
): Promise<void> {
  if ([title, body, state, milestone].every((each) => each === undefined)) return;
  const { data } = await issues.update({
    ...at,
    title: title && restore(title, before.title),
    body: body && restore(body, before.body),
    ...(state === "not_planned" ? { state: "closed", state_reason: state } : { state }),
    milestone: milestone === 0 ? null : milestone,
  });
  if (title !== undefined) steps.did("title set");
  if (body !== undefined) steps.did("body set");
  if (milestone === (data.milestone?.number ?? 0)) steps.did("milestone set");
  if (state) steps.did(`now ${stateOf(data)}`);
  steps.note(dropped(data, { milestone }));
}

async function setLabels(
  { issues, at, before, steps }: Change,
  { add_labels: labels = [], remove_labels: unwanted = [] }: Update,
): Promise<void> {
  if (labels.length > 0) {
    const { data } = await issues.addLabels({ ...at, labels });
    steps.did(named("added", among(labels, labelNames(data))));
    steps.note(dropped({ labels: data }, { labels }));
  }
  const present = labelNames(before.labels);
  for (const name of among(present, unwanted)) {
    await issues.removeLabel({ ...at, name });
    steps.did(named("removed", [name]));
  }
  steps.note(named("It had no label", beyond(unwanted, present), "."));
}

async function setAssignees({ issues, at, before, steps }: Change, update: Update): Promise<void> {
  const assignees = update.add_assignees?.map(bareLogin) ?? [];
  const unwanted = update.remove_assignees?.map(bareLogin) ?? [];
  if (assignees.length > 0) {
    const { data } = await issues.addAssignees({ ...at, assignees });
    steps.did(named("assigned", among(assignees, assignedIn(data))));
    steps.note(dropped(data, { assignees }));
  }
  const leaving = among(unwanted, assignedIn(before));
  if (leaving.length > 0) {
    const left = assignedIn((await issues.removeAssignees({ ...at, assignees: leaving })).data);
    steps.did(named("unassigned", beyond(leaving, left)));
    steps.note(
      named("GitHub did not unassign", among(leaving, left), ": that takes triage or push permission."),
    );
  }
  steps.note(named("It was not assigned to", beyond(unwanted, leaving), "."));
}

const named = (start: string, names: readonly string[], end = "") =>
  names.length > 0 ? `${start} ${bracketed(names)}${end}` : "";
