import { ApiClient, type Timing } from "@plugboard/server-kit/remote";
import * as z from "zod";

// List only the fields that the tools use. The API's other fields are dropped, and cost the model no tokens.
const task = z.object({ id: z.string(), title: z.string(), done: z.boolean(), notes: z.string().nullish() });
const taskPage = z.object({ items: z.array(task), next_cursor: z.string().nullish() });

export type Task = z.output<typeof task>;

/** The tracker's API. Each method takes the handler's context as `call`, so that a cancellation or a timeout stops its request. */
export class Tracker {
  readonly #api: ApiClient;

  constructor(baseUrl: string, token: string) {
    this.#api = new ApiClient({ name: "Tracker", baseUrl, token });
  }

  list(call: Timing, query: { limit: number; cursor: string | undefined }) {
    return this.#api.get(call, "/tasks", { query, schema: taskPage });
  }

  get(call: Timing, id: string): Promise<Task> {
    // Pass values in `params`, never in the path itself. The client then keeps each one inside its path segment.
    return this.#api.get(call, "/tasks/{id}", { params: { id }, schema: task });
  }

  create(call: Timing, body: { title: string; notes?: string | undefined }): Promise<Task> {
    return this.#api.post(call, "/tasks", { body, schema: task });
  }
}
