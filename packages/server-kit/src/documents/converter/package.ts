import { posix } from "node:path";
import { zipSync } from "fflate";
import { DomUtils, parseDocument } from "htmlparser2";
import { documentLimits, megabytes, tooLarge } from "../conversion.ts";
import { openZip } from "../zip.ts";

export type Element = ReturnType<typeof DomUtils.findAll>[number];
type Parent = Pick<Element, "children">;

export interface Relation {
  id: string;
  /** The last segment of the relationship's type URI, such as "header". */
  type: string;
  part: string;
}

/** Parts that hold no text. They are not unpacked. */
const MEDIA =
  /\.(png|jpe?g|gif|bmp|tiff?|webp|[ew]m[fz]|wdp|mp[34]|m4[av]|mov|wm[av]|avi|wav|[ot]tf|woff2?|odttf|fntdata)$/i;

const localName = (name: string) => name.slice(name.indexOf(":") + 1);

/** The elements below `parent` with one of these names, whatever their namespace prefix. */
export const elements = (parent: Parent, ...names: string[]): Element[] =>
  DomUtils.findAll(({ name }) => names.includes(localName(name)), parent.children);

export const attribute = ({ attribs }: Element, name: string) =>
  Object.entries(attribs).findLast(([key]) => localName(key) === name)?.[1];

/** The words in an element, on one line. */
export function wordsIn(parent: Parent): string {
  const textOf = (node: Parent["children"][number]): string => {
    if (DomUtils.isText(node)) return node.data;
    if (!DomUtils.isTag(node)) return "";
    const name = localName(node.name);
    // Skip field codes, a shape's position, and the fallback copy of a shape for older programs.
    if (/^(instrText|Fallback|position[HV]|sizeRel[HV]|binary-data|rPh)$/.test(name)) return "";
    const text = node.children.map(textOf).join("");
    return /^(p|h|br|p?tab|s|line-break|creator|date)$/.test(name) ? ` ${text} ` : text;
  };
  return parent.children.map(textOf).join("").replace(/\s+/g, " ").trim();
}

/** The parts of an office file, which is a zip. They can be changed, and packed again for anydoc. */
export class Package {
  readonly #parts = new Map<string, Buffer>();

  static async open(data: Uint8Array): Promise<Package> {
    const entries = await openZip(data, "");
    const size = entries.reduce((sum, entry) => sum + (MEDIA.test(entry.name) ? 0 : entry.size), 0);
    if (size > documentLimits.unpackedBytes)
      throw tooLarge(`it unpacks to more than ${megabytes(documentLimits.unpackedBytes)}`);
    const opened = new Package();
    for (const { name, read } of entries)
      opened.#parts.set(name, MEDIA.test(name) ? Buffer.of(0) : await read());
    return opened;
  }

  names(pattern: RegExp): string[] {
    return [...this.#parts.keys()].filter((name) => pattern.test(name));
  }

  /** Returns a part's text, or an empty string if there is no such part. */
  text(part: string): string {
    const bytes = this.#parts.get(part);
    return new TextDecoder(bytes?.[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
  }

  xml(part: string): Parent {
    return parseDocument(this.text(part), { xmlMode: true });
  }

  edit(part: string, change: (text: string) => string): void {
    const before = this.text(part);
    const after = change(before);
    if (after !== before) this.#parts.set(part, Buffer.from(after.replace(/^<\?xml[^>]*>/, "")));
  }

  /** The parts that `part` refers to. Pass "" for the package's top-level relationships. */
  relations(part: string): Relation[] {
    return elements(this.xml(relationsPart(part)), "Relationship")
      .filter(({ attribs }) => attribs.TargetMode !== "External")
      .map(({ attribs: { Id = "", Type = "", Target = "" } }) => ({
        id: Id,
        type: posix.basename(Type),
        part: posix.resolve("/", posix.dirname(part), Target).slice(1),
      }));
  }

  related(part: string, ...types: string[]): string[] {
    return this.relations(part).flatMap((each) => (types.includes(each.type) ? each.part : []));
  }

  pack(): Uint8Array {
    return zipSync(Object.fromEntries(this.#parts), { level: 0 });
  }
}

export const relationsPart = (part: string) =>
  posix.join(posix.dirname(part), "_rels", `${posix.basename(part)}.rels`);
