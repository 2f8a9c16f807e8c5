import { posix } from "node:path";
import type { Files } from "../src/template.ts";
import { filesIn, read } from "./sources.ts";

const GUIDES = [
  "writing-a-server",
  "wrapping-an-api",
  "slow-jobs",
  "embedding",
  "credentials",
  "troubleshooting",
  "deploying",
  "company-networks",
  "security",
  "documents",
];

/** Where each page that an author needs goes in the kit's copy, by its path in the repository. */
const PLACES = new Map([
  ["packages/server-kit/README.md", "README.md"],
  ...[...GUIDES.map((name) => `docs/${name}.md`), ...Object.keys(filesIn(".", "docs/reference"))].map(
    (path) => [path, path] as const,
  ),
]);

/** The kit's README, guides and reference. A link to any other file becomes text that names the file. */
export function manualFiles(): Files {
  return Object.fromEntries([...PLACES].map(([source, place]) => [place, relinked(source, place)]));
}

function relinked(source: string, place: string): string {
  // The first alternative skips code blocks and code spans.
  const codeOrLink = /^```[^]*?^```|`[^`\n]*`|\[([^[\]\n]*)\]\((?![a-z]+:)([^)#\s]+)(#[^)\s]*)?\)/gm;
  return read(source).replace(codeOrLink, (match, text: string, path?: string, anchor = "") => {
    if (!path) return match;
    const target = posix.join(posix.dirname(source), path);
    const copy = PLACES.get(target) ?? PLACES.get(`${target}/README.md`);
    if (!copy) return `${text} (Plugboard's \`${target}\`)`;
    return `[${text}](${posix.relative(posix.dirname(place), copy)}${anchor})`;
  });
}
