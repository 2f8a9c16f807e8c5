import type { ListResourcesResult } from "@modelcontextprotocol/server";
import { limits } from "../base/limits.ts";
import type { Call } from "../define/context.ts";
import { ToolError } from "../base/errors.ts";
import type { Resource, ResourcePage } from "../define/resource.ts";

/**
 * One page of `resources/list`. The page ends at the first resource definition that has more to list. The cursor
 * holds that definition's index, the number of resources listed so far, and that definition's own cursor.
 *
 * Some hosts fetch every page before they start, so the whole listing is capped. A resource that is
 * not listed can still be read through its template. Fixed URIs have no template, and are always listed.
 */
export async function listPage(
  all: readonly Resource<unknown>[],
  cursor: string | undefined,
  context: Call,
): Promise<ListResourcesResult> {
  const from = cursor ? /^(\d+):(\d+):(.*)$/s.exec(Buffer.from(cursor, "base64url").toString()) : undefined;
  const first = Number(from?.[1] ?? 0);
  if (from === null || (from && !all[first]?.list)) {
    throw new ToolError("Invalid cursor. List again from the start.");
  }
  let count = Number(from?.[2] ?? 0);
  let bytes = 0;
  const hasRoom = () => count < limits.listedResources && bytes <= limits.listingPageBytes;
  const resources: ResourcePage["resources"] = [];

  for (const [index, resource] of all.entries()) {
    if (index < first) continue;
    const { uri, name, title, description, mimeType, _meta, template } = resource;
    if (!resource.list && !template) resources.push({ uri, name, title, description, mimeType, _meta });
    if (!resource.list || !hasRoom()) continue;

    const page = await resource.list(index === first ? from?.[3] : undefined, context);
    for (const each of page.resources) {
      bytes += Buffer.byteLength(JSON.stringify(each));
      if (!hasRoom()) break;
      resources.push(each);
      count++;
    }
    if (page.next !== undefined && hasRoom()) {
      return { resources, nextCursor: Buffer.from(`${index}:${count}:${page.next}`).toString("base64url") };
    }
  }
  return { resources };
}
