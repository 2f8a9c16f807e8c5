// The launcher of Plugboard's own programs. The kit sets no V8 flag, and scaffolds do not get this folder.
//
// Both imports must stay static, and in this order. Node then loads the program before the flag changes, and runs it
// afterwards. Once a flag has changed, V8 rejects the precompiled code of Node's own modules, and they load slowly.
import { growTo } from "./growth.js";
import "../program.js";

/** With many requests in flight, a smaller young generation makes each request cost a fifth more CPU. */
const HOSTED_BYTES = 32 * 1024 * 1024;

if (process.getActiveResourcesInfo().includes("TCPServerWrap")) growTo(HOSTED_BYTES);
