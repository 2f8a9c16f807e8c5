import { oneLine } from "@plugboard/server-kit/remote";
import type { Task } from "./tracker.ts";

/** Formats a task as one line. `oneLine` escapes line breaks, so that a title cannot fake a second task. */
export const taskLine = ({ id, done, title }: Task) => oneLine(`${id} [${done ? "done" : "open"}] ${title}`);
