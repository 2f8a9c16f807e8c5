export { type Conversion, conversionNote, Unconvertible } from "./conversion.ts";
export { convertDocument, refuseLargeDocument } from "./convert.ts";
export { DOCUMENT_EXTENSIONS, type DocumentKind, documentKind, kindByName } from "./kinds.ts";
export { type ByteSource, listZip, openZip, type ZipEntry } from "./zip.ts";
