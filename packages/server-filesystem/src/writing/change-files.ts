import type { Context } from "@plugboard/server-kit";
import type { Intent, Place, Sandbox } from "@plugboard/server-kit/files";
import { lockPaths } from "../history/lock.ts";
import { Step } from "../history/step.ts";
import type { Services } from "../services.ts";
import type { Writing } from "./site.ts";
import { KnownVersions } from "../versions/known-versions.ts";

/**
 * The entry point for a tool that makes one change. It checks each of `paths` for its intent, locks them, and runs
 * `work` as one step of the history. Returns the work's result, and any notes for the caller about the history.
 */
export function changeFiles<const Paths extends readonly (readonly [string, Intent])[], Result>(
  context: Context<Services>,
  paths: Paths,
  work: (writing: Writing, ...places: { [Index in keyof Paths]: Place }) => Promise<Result>,
): Promise<[Result, notes: string[]]> {
  async function resolve(sandbox: Sandbox) {
    const places = await Promise.all(paths.map(([path, intent]) => sandbox.resolve(path, intent)));
    return { places: places as { [Index in keyof Paths]: Place }, paths: places.map(({ path }) => path) };
  }
  return withLockedPaths(context, resolve, async (writing, { places }) => {
    const step = context.history && new Step(context.history, writing.sandbox, context.caller);
    const result = await work({ ...writing, history: step }, ...places);
    return [result, (await step?.finish()) ?? []];
  });
}

/**
 * Runs `work` once no other call, in this server or another, is changing the real paths that `resolve` returns.
 * `work` is given no recorder, and has to start a step of the history itself.
 */
export async function withLockedPaths<Found extends { paths: readonly string[] }, Result>(
  context: Context<Services>,
  resolve: (sandbox: Sandbox) => Promise<Found>,
  work: (writing: Writing, found: Found) => Promise<Result>,
): Promise<Result> {
  const { scope, ask, signal, progress, writes, history } = context;
  const sandbox = await scope.sandbox(ask);
  return writes.run(
    signal,
    () => resolve(sandbox),
    async (found) => {
      using _lock = history && (await lockPaths(history.store.folder, found.paths, signal));
      const known = new KnownVersions(context);
      return await work({ sandbox, signal, progress, history: undefined, known }, found);
    },
  );
}
