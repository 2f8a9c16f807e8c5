import { startingWith } from "@plugboard/server-kit";
import type { Services } from "../services.ts";

export const baseUri = (database: string) => `sqlite://${encodeURIComponent(database)}`;

export const completeDatabase = (typed: string, { databases }: Services) =>
  startingWith(typed, databases.names);
