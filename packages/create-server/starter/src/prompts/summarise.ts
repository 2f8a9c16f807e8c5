import * as z from "zod";
import { definePrompt } from "../services.ts";

export const summarise = definePrompt({
  name: "summarise",
  title: "Summarise a note",
  description: "Summarise a note.",
  input: z.object({ title: z.string() }),
  complete: { title: (typed, { notes }) => notes.titles(typed) },
  get: ({ title }, { notes }) => `Summarise this note:\n\n${notes.read(title)}`,
});
