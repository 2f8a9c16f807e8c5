export { type Entry, entryId, entryName, stepId, stepTime } from "./entry.ts";
export { type HistoryFolder, historyPath } from "./folder.ts";
export { type HistoryOptions, historyOptions } from "./options.ts";
export { groupByStep, markEntry, type Partition, removeEntries } from "./partition.ts";
export { HistoryStore } from "./store.ts";
