import { joined } from "@plugboard/server-kit";
import { oneLine } from "@plugboard/server-kit/remote";
import { day, handle } from "../text/lines.ts";

interface Stored {
  tag_name: string;
  name: string | null;
  draft: boolean;
  prerelease: boolean;
  published_at: string | null;
  author: { login: string } | null;
}

export function releaseLine({
  tag_name: tag,
  name,
  draft,
  prerelease,
  published_at: published,
  author,
}: Stored): string {
  const facts = joined([
    tag,
    draft ? "draft" : `published ${day(published)}`,
    prerelease && "prerelease",
    handle(author),
  ]);
  return oneLine(name && name !== tag ? `${facts}: ${name}` : facts);
}
