import { tolerated } from "@plugboard/server-kit";
import type { Database, Run } from "./database.ts";

/** A view's first rows can take as long as all of them, and are not worth a wait. */
const SAMPLE_SECONDS = 3;

/** The parts that read rows are jobs of their own, so that one that fails leaves the rest. */
export async function describe(
  database: Database,
  given: string,
  profile: boolean,
  run: Run,
): Promise<string> {
  const { name: table, readable, text } = await database.run("definition", { table: given }, run);
  if (!readable) return text;
  const missing = (what: string) => (error: unknown) => `No ${what}: ${tolerated(error).message}`;
  const parts = [
    text,
    await database
      .run("sample", { table }, { ...run, seconds: SAMPLE_SECONDS })
      .catch(missing("sample rows")),
  ];
  if (profile) parts.push(await database.run("profile", { table }, run).catch(missing("profile")));
  return parts.join("\n\n");
}
