import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const RULE = `\n${"-".repeat(80)}\n\n`;
/** unpdf's licence file does not mention the copy of PDF.js that it holds. */
const PDF_JS = `PDF.js, as a part of unpdf

Copyright Mozilla Foundation. Licensed under the Apache License, Version 2.0, whose text is in this file and at
https://www.apache.org/licenses/LICENSE-2.0
`;

/** The licence of every package that has code in a bundle, from esbuild's list of input files. */
export function thirdPartyNotices(inputs: readonly string[]): string {
  const folders = inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []);
  const notices = [...new Set(folders)].map((folder) => {
    const {
      name,
      version,
      license: declared,
    } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Record<string, string>;
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    // A few packages, such as koa-compose, publish only the name of their licence.
    if (!licence && declared === "MIT")
      return `${name} ${version}\n\nUnder the MIT licence. The package has no licence file.\n`;
    if (!licence) throw new Error(`${name} has no licence file to ship with the bundle.`);
    return `${name} ${version}\n\n${readFileSync(join(folder, licence), "utf8").trim()}\n`;
  });
  if (inputs.some((input) => input.endsWith("unpdf/dist/pdfjs.mjs"))) {
    if (!notices.some((notice) => notice.includes("TERMS AND CONDITIONS FOR USE, REPRODUCTION")))
      throw new Error("PDF.js needs the text of the Apache License, which no other bundled package brings.");
    notices.push(PDF_JS);
  }
  // A server's lib/ is itself a bundle, so include the notices of the packages inside it.
  const libraries = inputs.flatMap(
    (input) => /^(?!.*node_modules).*(?=\/lib\/server\.js$)/.exec(input) ?? [],
  );
  const inherited = libraries.flatMap((folder) =>
    readFileSync(join(folder, "dist/THIRD-PARTY-NOTICES.txt"), "utf8").split(RULE),
  );
  return [...new Set([...notices, ...inherited])].sort().join(RULE);
}
