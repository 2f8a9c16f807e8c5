import { defineResource } from "../services.ts";

export const note = defineResource({
  name: "note",
  title: "Note",
  uri: "note:///{title}",
  description: "One note.",
  read: ({ title }, { notes }) => notes.read(title),
  list: (_cursor, { notes }) => ({
    resources: notes.titles().map((title) => ({ uri: `note:///${encodeURIComponent(title)}`, name: title })),
  }),
  complete: { title: (typed, { notes }) => notes.titles(typed) },
});
