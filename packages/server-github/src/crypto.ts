/** Loads `node:crypto` on first use. Importing it would slow every start, and listing the tools does not need it. */
export const nodeCrypto = () => process.getBuiltinModule("node:crypto");
