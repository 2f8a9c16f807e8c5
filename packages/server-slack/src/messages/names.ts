import { Budget, inBatches, joined, tolerated, type ToolError } from "@plugboard/server-kit";
import { oneLine } from "@plugboard/server-kit/remote";
import type { Slack } from "../access/workspace.ts";
import { Refused } from "../api/errors.ts";
import { channelById } from "../directory/channels.ts";
import { personById, personLine } from "../directory/people.ts";
import { bodyOf } from "./body.ts";
import type { Message, Naming } from "./message.ts";

/** Slack allows 100 a minute. */
const MAX_LOOKUPS = 80;
const AT_ONCE = 8;
const LEGEND_BYTES = 1800;

/** The names that one result needs, each looked up by its id. Where one cannot be had, the id stands. */
export class Names implements Naming {
  readonly #slack: Slack;
  readonly #tried = new Set<string>();
  #failure: ToolError | undefined;
  #isOver = false;

  constructor(slack: Slack) {
    this.#slack = slack;
  }

  person = (id: string): string => oneLine(this.#slack.caches.people.get(id)?.handle ?? id);

  channel = (id: string): string =>
    oneLine((this.#slack.reads.allows({ id }) && this.#slack.caches.channels.get(id)?.name) || id);

  async learn(messages: readonly Message[], others: readonly (string | undefined)[] = []): Promise<void> {
    const slack = this.#slack;
    const { people, channels } = mentionsIn(messages);
    const wanted = [
      ...[...new Set([...others, ...people])].flatMap((id) =>
        id && !slack.caches.people.has(id) ? { id, look: personById } : [],
      ),
      ...[...channels].flatMap((id) =>
        slack.reads.allows({ id }) && !slack.caches.channels.has(id) ? { id, look: channelById } : [],
      ),
    ].filter(({ id }) => !this.#tried.has(id));
    const queue = wanted.slice(0, MAX_LOOKUPS - this.#tried.size);
    this.#isOver ||= queue.length < wanted.length;
    const lookUp = async ({ id, look }: (typeof queue)[number]) => {
      if (this.#failure) return;
      this.#tried.add(id);
      const found = await look(slack, id, slack.hasty).catch(tolerated);
      const isUnknown = found instanceof Refused && /not_found|not_visible/.test(found.code);
      if (found instanceof Error && !isUnknown) this.#failure = found;
    };
    await inBatches(queue, lookUp, AT_ONCE);
  }

  /** Who the handles are, with the ids that a mention takes. */
  legend(messages: readonly Message[]): string {
    const known = [...mentionsIn(messages).people].flatMap((id) => this.#slack.caches.people.get(id) ?? []);
    const lines = known.map((person) =>
      joined([personLine(person), person.id === this.#slack.me.user && "(me)"]),
    );
    const room = new Budget(LEGEND_BYTES, LEGEND_BYTES);
    const fitting = lines.filter((line) => room.take(`${line}; `));
    const people = joined([...fitting, fitting.length < lines.length && "slack_find has the others"], "; ");
    const why = this.#failure?.message ?? (this.#isOver && "Calling again looks up more.");
    return joined([people && `People: ${people}`, why && `Some names are shown as ids. ${why}`], "\n");
  }
}

export function mentionsIn(messages: readonly Message[], withAuthors = true) {
  const [people, channels] = [new Set<string>(), new Set<string>()];
  const noting = (ids: Set<string>) => (id: string) => {
    if (/^[A-Z\d]+$/.test(id)) ids.add(id);
    return id;
  };
  for (const message of messages) {
    if (withAuthors && message.user) people.add(message.user);
    bodyOf(message, { person: noting(people), channel: noting(channels) });
  }
  return { people, channels };
}
