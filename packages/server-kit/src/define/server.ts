import type * as z from "zod";
import type { Log } from "../base/log.ts";
import type { Store } from "./store.ts";
import type { Awaitable, CallerContext } from "./context.ts";
import { DefinitionError } from "../base/errors.ts";
import { checkName, checkProse, checkQualifiedName, checkUnique } from "./host-rules.ts";
import type { CallHook } from "./hook.ts";
import { checkDefinedWith, checkIsObject } from "./mistakes.ts";
import type { Options, OptionValues } from "./option.ts";
import { definePrompt, type Prompt, type PromptDefinition } from "./prompt.ts";
import { defineResource, type Resource, type ResourceDefinition } from "./resource.ts";
import { defineTool, type NoInput, type Returns, type Tool, type ToolDefinition } from "./tool.ts";

/** What a server's `setup` receives. */
export interface Setup<Values> {
  options: Values;
  /** True when callers connect over the network, and so cannot be trusted to choose their own scope. */
  hosted: boolean;
  /** The files that secrets were read from, which a server that serves files must withhold. */
  secretFiles: readonly string[];
  /** The secrets themselves. A server that serves files must withhold a file that holds one. */
  secrets: Iterable<string>;
  /**
   * For a token that is rotated while the server runs. Pass a secret option's value, and it returns what that
   * option's file holds now, which is redacted from then on. Any other value is returned unchanged.
   */
  rereadSecret: (secret: string) => string;
  log: Log;
  /** For state and events that must hold across replicas. */
  shared: Store;
  /** True with `--redis`, when other processes may serve the same callers. */
  replicated: boolean;
  /** Registers clean-up for when the server stops. */
  onClose: (close: () => Awaitable<void>) => void;
}

/** What `defineServer` takes: a server's options, `setup`, tools, resources and prompts. */
export interface ServerDefinition<Services = unknown, Schema extends Options = Options> {
  name: string;
  version: string;
  /** One line for `--help`. */
  description?: string;
  /** What the model should know about the server as a whole. At most 2 KB. */
  instructions?: string;
  /** Set to false if the tools reach only what the operator configured. It becomes MCP's `openWorldHint`. */
  openWorld?: boolean;
  /**
   * Declares MCP's logging capability, which `tell` needs. Revision 2026-07-28 deprecates it, so prefer
   * `progress`.
   */
  clientLog?: boolean;
  options?: Schema;
  /** Creates the services, which live as long as the server. Throw `UsageError` to refuse to start. */
  setup?(setup: Setup<OptionValues<Schema>>): Awaitable<Services>;
  /**
   * Returns services for one caller, to replace `services`, which `setup` returned. It runs before each handler, and may ask
   * questions.
   */
  servicesFor?(call: CallerContext, services: NoInfer<Services>): Awaitable<Services>;
  /**
   * Returns a message for an error that the model can act on, such as an upstream 401, or undefined for any
   * other error.
   */
  explain?(error: unknown): string | undefined;
  /** Middleware that runs around each handler, for checks, logging or timing. See {@link CallHook}. */
  aroundCall?: CallHook<Services>;
  tools?: readonly Tool<Services>[];
  resources?: readonly Resource<Services>[];
  prompts?: readonly Prompt<Services>[];
  /** Returns the tools or prompts to offer, if they depend on the options. Generated docs show the static lists. */
  offer?(services: Services): Pick<ServerDefinition<Services>, "tools" | "prompts">;
}

/** Any server, whatever its services and options. */
export type AnyServer = Omit<ServerDefinition<never>, "setup" | "servicesFor"> & {
  setup?(setup: Setup<never>): unknown;
  servicesFor?(call: CallerContext, services: never): unknown;
};

/** Defines a server, and checks it. Pass the result to `serve`. */
export function defineServer<Services = unknown, Schema extends Options = Record<never, never>>(
  // Handlers that expect services need a `setup` to make them.
  definition: ServerDefinition<Services, Schema> & (unknown extends Services ? unknown : { setup: unknown }),
): ServerDefinition<Services, Schema> {
  checkIsObject("defineServer", definition);
  checkServer(definition);
  return definition;
}

/** Throws `DefinitionError` if a server's names or lists are invalid. `defineServer` calls it. */
export function checkServer({
  name,
  version,
  instructions,
  tools = [],
  resources = [],
  prompts = [],
}: AnyServer): void {
  checkName("Server", name);
  if (typeof version !== "string")
    throw new DefinitionError(`Server ${name} needs a version, such as "1.0.0".`);
  checkDefinedWith("defineTool", `The tools of ${name}`, tools, "outputSchema");
  checkDefinedWith("defineResource", `The resources of ${name}`, resources, "template");
  checkDefinedWith("definePrompt", `The prompts of ${name}`, prompts, "inputSchema");
  if (instructions !== undefined) checkProse(`The instructions text of ${name}`, instructions);
  for (const tool of tools) checkQualifiedName(name, tool.name);
  checkUnique(
    "Tool",
    tools.flatMap((tool) => [tool.name, ...(tool.aliases ?? [])]),
  );
  checkUnique(
    "Resource",
    resources.map((resource) => resource.uri),
  );
  checkUnique(
    "Prompt",
    prompts.map((prompt) => prompt.name),
  );
  for (const { name: follower, follows } of [...resources, ...prompts]) {
    if (follows !== undefined && !tools.some((tool) => tool.name === follows)) {
      throw new DefinitionError(`${follower} follows "${follows}", but there is no tool of that name.`);
    }
  }
}

/** What `withServices` returns. */
export interface Definers<Services> {
  defineTool: <
    Input extends z.ZodObject = NoInput,
    Output extends z.ZodObject | undefined = undefined,
    const Result extends Returns<Output> = Returns<Output>,
  >(
    definition: ToolDefinition<Services, Input, Output, Result>,
  ) => Tool<Services>;
  defineResource: <Uri extends string>(definition: ResourceDefinition<Services, Uri>) => Resource<Services>;
  definePrompt: <Input extends z.ZodObject = NoInput>(
    definition: PromptDefinition<Services, Input>,
  ) => Prompt<Services>;
}

/** Returns `defineTool`, `defineResource` and `definePrompt`, typed so that handlers see the server's services. */
export function withServices<Services>(): Definers<Services> {
  return { defineTool, defineResource, definePrompt };
}
