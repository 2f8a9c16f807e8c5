import { withServices } from "@plugboard/server-kit";
import type { Tracker } from "./tracker.ts";

// Every handler gets a typed `tracker`, which `setup` in server.ts creates.
// Take `defineResource` and `definePrompt` from here too, if you add a resource or a prompt.
export const { defineTool } = withServices<{ tracker: Tracker }>();
