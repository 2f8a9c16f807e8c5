import * as z from "zod";

export const repo: z.ZodType<string | undefined> = z.string().describe("owner/name");
export const number = z
  .string()
  .regex(/^#?\d+$/)
  .transform((text) => text.replace("#", ""));
