// Tests start the demo from source many times. Node's compile cache spares them stripping the types at each start.
import { enableCompileCache } from "node:module";

enableCompileCache(`${import.meta.dirname}/../node_modules/.cache/compiled`);
await import("./demo-cli.ts");
