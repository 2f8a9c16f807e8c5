import { quote } from "@plugboard/server-kit";
import { oneLine } from "@plugboard/server-kit/remote";
import { day, handle } from "../text/lines.ts";

interface Commit {
  sha: string;
  author: { login?: string } | null;
  commit: { message: string; author: { name?: string; date?: string } | null };
}

export const commitAuthor = ({ author: user, commit }: Commit) =>
  user?.login ? handle(user) : `${oneLine(quote(commit.author?.name ?? ""))} (no account)`;

export function commitLine(commit: Commit): string {
  const [subject = ""] = commit.commit.message.split(/\r?\n/, 1);
  return `${commit.sha.slice(0, 10)} ${day(commit.commit.author?.date)} ${commitAuthor(commit)}: ${oneLine(subject)}`;
}
