// Stands in for the SDK's Node shims in a bundle. They import Ajv, a third of the SDK's size, as a
// default that the kit always overrides.
export const { process } = globalThis;

export function DefaultJsonSchemaValidator(): never {
  throw new Error("This bundle has no JSON Schema validator.");
}
