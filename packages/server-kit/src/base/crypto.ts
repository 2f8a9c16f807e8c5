/** Loads `node:crypto` on first use. Importing it would slow every start, and no server needs it to list its tools. */
export const nodeCrypto = () => process.getBuiltinModule("node:crypto");
