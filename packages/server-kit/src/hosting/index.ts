export { commonOptions } from "../cli/common-options.ts";
export { flagsFor } from "../cli/flags.ts";
export { hostingOptions, type HostingValues } from "../cli/hosting-options.ts";
export { type Parsed, parseOptions } from "../cli/parse.ts";
export { type Io, runProgram, type Service } from "../cli/process.ts";
export { Unavailable } from "../shared/shared.ts";
export type { Hosting } from "./hosting.ts";
export { startHosting } from "./service.ts";
