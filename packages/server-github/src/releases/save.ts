import { joined, ToolError } from "@plugboard/server-kit";
import { quoted, restore } from "@plugboard/server-kit/remote";
import type { Repo } from "../access/github.ts";
import { OutcomeUnknown, unless } from "../api/errors.ts";
import { eachItem } from "../api/pages.ts";
import { checkRef, resolveRef } from "../code/refs.ts";
import { releaseLine } from "./line.ts";

export interface Release {
  tag: string;
  name?: string | undefined;
  body?: string | undefined;
  target?: string | undefined;
  draft?: boolean | undefined;
  prerelease?: boolean | undefined;
  generate_notes?: boolean | undefined;
}

/** Makes the tag's release, or changes the one that it has. What is not given stays as it is. */
export async function saveRelease(
  repo: Repo,
  { tag, target, generate_notes: generate, ...given }: Release,
): Promise<string> {
  const { repos } = repo.rest;
  const old = await findRelease(repo, checkRef(tag));
  const commitish = target === undefined ? undefined : await targetOf(repo, tag, target);
  // A draft that is changed without its tag's name loses it.
  const fields = { ...repo.at, ...given, tag_name: tag, target_commitish: commitish };
  const shown = (label: string, notes: string | null | undefined) => {
    repo.noteRead();
    return [...quoted(label, notes)].join("\n");
  };
  if (!old) {
    const { data } = await repos.createRelease({
      ...fields,
      draft: given.draft ?? true,
      generate_release_notes: generate,
    });
    const next = data.draft && "Call again with draft: false to publish it.";
    return joined(
      [
        joined([`Created ${releaseLine(data)}.`, data.html_url, next]),
        generate && shown("Its notes", data.body),
      ],
      "\n",
    );
  }

  let body = given.body === undefined ? (old.body ?? "") : restore(given.body, old.body);
  if (generate) {
    const { data } = await repos.generateReleaseNotes({
      ...repo.at,
      tag_name: tag,
      target_commitish: commitish ?? old.target_commitish,
    });
    if (!body.includes(data.body)) body = joined([body, data.body], "\n\n");
  }
  // GitHub keeps no history of them.
  const replaced = old.body && !body.includes(old.body) && shown("Its notes before this change", old.body);
  const changes = {
    name: given.name && restore(given.name, old.name),
    body: body === (old.body ?? "") ? undefined : body,
  };
  const { data } = await repos
    .updateRelease({ ...fields, ...changes, release_id: old.id })
    .catch((error: unknown) => {
      throw error instanceof OutcomeUnknown
        ? new OutcomeUnknown(joined([error.message, replaced], "\n"))
        : error;
    });
  return joined(
    [`Updated ${releaseLine(data)}. ${data.html_url}`, replaced, generate && shown("Its notes", data.body)],
    "\n",
  );
}

/** GitHub takes only a branch or a full commit id, and ignores either where the tag exists. */
async function targetOf(repo: Repo, tag: string, target: string): Promise<string> {
  const exists = (ref: string) => repo.rest.git.getRef({ ...repo.at, ref }).catch(unless(404));
  const { sha } = await resolveRef(repo, target);
  const tagged = (await exists(`tags/${tag}`)) && (await resolveRef(repo, tag)).sha;
  if (tagged && tagged !== sha) {
    throw new ToolError(
      `The tag ${tag} exists, at ${tagged.slice(0, 10)}, and a release does not move it. Leave target out, or choose another tag.`,
    );
  }
  return (await exists(`heads/${target}`)) ? target : sha;
}

/** A draft has no tag yet, so only the list has it. */
async function findRelease(repo: Repo, tag: string) {
  const published = await repo.rest.repos.getReleaseByTag({ ...repo.at, tag }).catch(unless(404));
  if (published) return published.data;
  for await (const release of eachItem((paging) => repo.rest.repos.listReleases({ ...repo.at, ...paging }))) {
    if (release.tag_name === tag) return release;
  }
  return undefined;
}
