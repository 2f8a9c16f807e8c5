import { basename, resolve } from "node:path";
import { build, type Plugin } from "esbuild";

/**
 * The SDK chooses its default JSON Schema validator by export condition: Ajv for "node", and a much smaller one
 * for "browser". The kit validates with zod and uses neither, but Ajv would load at every start. So this resolves that
 * one import with the "browser" condition. The SDK's stdio module is left alone, as it gets Node's `process` there.
 */
export const smallValidator: Plugin = {
  name: "small-validator",
  setup: (builder) =>
    builder.onResolve(
      { filter: /^@modelcontextprotocol\/server\/_shims$/ },
      async ({ path, importer, resolveDir }) =>
        basename(importer).startsWith("stdio")
          ? undefined
          : { path: await resolveForBrowser(path, resolveDir) },
    ),
};

/** Conditions apply to a whole build, so a build of this one file does the resolving. */
async function resolveForBrowser(specifier: string, folder: string): Promise<string> {
  const { metafile } = await build({
    entryPoints: [specifier],
    absWorkingDir: folder,
    platform: "browser",
    write: false,
    metafile: true,
  });
  return resolve(folder, ...Object.keys(metafile.inputs));
}
