import { ToolError } from "@plugboard/server-kit";
import type { Fence } from "../access/fence.ts";
import { allowedPlaces, findFile, isCanvas } from "../access/file.ts";
import { resolveTarget } from "../access/target.ts";
import type { Slack } from "../access/workspace.ts";
import { channelLabel } from "../directory/channels.ts";

const content = (markdown: string) => ({ document_content: { type: "markdown", markdown } }) as const;

async function fencesInForce(slack: Slack): Promise<Fence[]> {
  await slack.posts.resolve(slack);
  return [slack.reads, slack.posts].filter(({ confines }) => confines);
}

export async function createCanvas(
  slack: Slack,
  where: string | undefined,
  title: string | undefined,
  markdown: string,
): Promise<string> {
  const [fence] = await fencesInForce(slack);
  if (!where && fence) throw fence.refusal("A canvas with no channel");
  const channel = where ? (await resolveTarget(slack, where, "write")).channel : undefined;
  const { canvas_id: id } = await slack.web.canvases.create({
    title,
    ...content(markdown),
    ...(channel && { channel_id: channel.id }),
  });
  return `Created canvas ${id}, ${channel ? `in ${channelLabel(channel)}` : "which only this account can see"}.`;
}

export async function editCanvas(
  slack: Slack,
  given: string,
  markdown: string,
  replace: boolean,
): Promise<string> {
  const fences = await fencesInForce(slack);
  const file = await findFile(slack, given);
  if (!isCanvas(file)) throw new ToolError(`File ${file.id} is not a canvas.`);
  // A change shows wherever the canvas is shared.
  for (const fence of fences) {
    const places = await allowedPlaces(slack, file, fence);
    if (places.length === 0 || places.includes(false)) throw fence.refusal(`A place of canvas ${file.id}`);
  }
  await slack.web.canvases.edit({
    canvas_id: file.id,
    changes: [{ operation: replace ? "replace" : "insert_at_end", ...content(markdown) }],
  });
  return `${replace ? "Replaced" : "Appended to"} canvas ${file.id}.`;
}
