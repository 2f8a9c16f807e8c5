import assert from "node:assert/strict";
import { limits } from "../base/limits.ts";
import type { AnyServer } from "../define/server.ts";
import { type Combination, type ConnectSettings, combinations, connect, type TestClient } from "./connect.ts";
import { sendRaw } from "./raw.ts";

/**
 * What `contract` needs in order to run a server: its options, a sample call and, optionally, answers to its
 * questions.
 */
export interface Fixture extends Pick<ConnectSettings, "args" | "env" | "roots" | "elicit" | "sample"> {
  /** A call that reads and succeeds. */
  call: [tool: string, args: Record<string, unknown>];
  /** A resource that can be read, for a server that has any, and a way to change it if it can be watched. */
  resource?: { uri: string; change?: () => unknown };
}

interface CheckContext extends Combination {
  server: AnyServer;
  fixture: Fixture;
  client: TestClient;
  reconnect: (...args: string[]) => Promise<TestClient>;
}

/**
 * Returns the checks that every server must pass, in each combination of era and transport. They work with any
 * test runner: `for (const { name, run } of contract(server, fixture)) test(name, run)`. Each check gets a new
 * fixture.
 */
export function contract(server: AnyServer, makeFixture: () => Fixture | Promise<Fixture>) {
  return combinations.flatMap((combination) =>
    Object.entries(checksFor(server, combination)).map(([title, check]) => ({
      name: `${combination.era} over ${combination.transport}: ${title}`,
      run: async () => {
        const fixture = await makeFixture();
        const reconnect = (...args: string[]) =>
          connect(server, {
            ...answersFor(server),
            ...fixture,
            ...combination,
            args: [...args, ...(fixture.args ?? [])],
          });
        await using client = await reconnect();
        await check({ ...combination, server, fixture, client, reconnect });
      },
    })),
  );
}

/**
 * Declares what the server's tools list in `needs`, so that their calls are not refused outright. The client declines
 * every form.
 */
function answersFor({ tools = [] }: AnyServer): ConnectSettings {
  const needs = new Set(tools.flatMap((tool) => tool.needs ?? []));
  return {
    ...((needs.has("form") || needs.has("url")) && { elicit: () => ({ action: "decline" }) }),
    ...(needs.has("roots") && { roots: () => [] }),
    ...(needs.has("sample") && { sample: () => "A sampled reply." }),
  };
}

type Checks = Record<string, (context: CheckContext) => Promise<void>>;

function checksFor({ resources = [], prompts = [] }: AnyServer, { transport }: Combination): Checks {
  return {
    ...toolChecks,
    ...(resources.length > 0 && resourceChecks),
    ...(resources.some((resource) => resource.watch !== undefined) && watchChecks),
    ...(prompts.length > 0 && promptChecks),
    ...(transport === "http" && httpChecks),
  };
}

const toolChecks: Checks = {
  async "introduces itself"({ client, server }) {
    assert.equal(client.sdk.getServerVersion()?.name, server.name);
    assert.equal(client.sdk.getInstructions(), server.instructions);
  },

  async "lists its tools, annotated by effect, in schemas that hosts accept"({ client, server }) {
    const { tools } = await client.sdk.listTools();
    assert.ok(tools.length > 0);
    for (const { name, annotations, inputSchema } of tools) {
      const effect = server.tools?.find((tool) => tool.name === name)?.effect;
      assert.doesNotMatch(JSON.stringify(inputSchema), /"\$(schema|ref|defs)"|"type":\[|"prefixItems"/, name);
      // A tool that `offer` adds is not in the definition.
      if (effect === undefined) continue;
      assert.equal(annotations?.readOnlyHint, effect === "read", name);
      assert.equal(annotations.destructiveHint, effect === "destructive", name);
    }
  },

  async "answers many calls at once"({ client, fixture }) {
    const texts = await Promise.all(Array.from({ length: 50 }, () => client.text(...fixture.call)));
    assert.ok(texts.every((text) => text.length > 0));
  },

  async "refuses an unknown argument to any tool, and names the valid ones"({ client }) {
    for (const { name, inputSchema } of (await client.sdk.listTools()).tools) {
      // A loose object accepts any argument, so the tool would run.
      if (inputSchema.additionalProperties) continue;
      const message = await client.error(name, { noSuchArgument: true });
      for (const word of ["noSuchArgument", ...Object.keys(inputSchema.properties ?? {})]) {
        assert.ok(message.includes(word), `${name}: ${message}`);
      }
    }
  },

  async "suggests the nearest tool for a misspelt one"({ client, fixture }) {
    const [name] = fixture.call;
    await assert.rejects(client.call(`${name}x`), new RegExp(`Did you mean ${name}\\?`));
  },

  async "neither lists nor runs a writing tool under --read-only"({ server, reconnect }) {
    await using client = await reconnect("--read-only");
    assert.ok((await client.sdk.listTools()).tools.every((tool) => tool.annotations?.readOnlyHint));
    for (const { name, writesOnlyWith: [argument] = [] } of server.tools?.filter(
      (tool) => tool.effect !== "read",
    ) ?? []) {
      if (argument) assert.match(await client.error(name, { [argument]: "" }), /is not available/);
      else await assert.rejects(client.call(name), /read-only/);
    }
  },

  async "answers bad messages with an error, and keeps serving"({ client, fixture }) {
    const request = (params: string) =>
      `{"jsonrpc":"2.0","id":"raw","method":"tools/call","params":${params}}`;
    const bad: [body: string, code: number][] = [
      ['{"jsonrpc":"2.0",', -32700],
      ['{"jsonrpc":"2.0","id":"raw"}', -32600],
      [request(`${"[".repeat(100_000)}${"]".repeat(100_000)}`), -32600],
      [request(`{"name":"${"x".repeat(limits.messageBytes)}"}`), -32600],
    ];
    for (const [body, code] of bad) assert.equal((await sendRaw(client.server, body)).error?.code, code);
    assert.notEqual(await client.text(...fixture.call), "");
  },
};

function resourceOf({ resource }: Fixture) {
  assert.ok(
    resource,
    "The server has resources, so add `resource: { uri }` to contract's fixture, with a URI that can be read.",
  );
  return resource;
}

const resourceChecks: Checks = {
  async "lists and reads resources, and refuses one that it does not have"({ client, fixture }) {
    const { resources } = await client.sdk.listResources();
    const { resourceTemplates } = await client.sdk.listResourceTemplates();
    assert.ok(resources.length + resourceTemplates.length > 0);
    const { uri } = resourceOf(fixture);
    assert.equal((await client.sdk.readResource({ uri })).contents[0]?.uri, uri);
    await assert.rejects(client.sdk.readResource({ uri: "no-such-scheme://x" }), { code: -32602 });
    await assert.rejects(client.sdk.listResources({ cursor: "not a cursor" }), { code: -32602 });
  },
};

const watchChecks: Checks = {
  async "reports a change made right after subscribing"({ client, fixture }) {
    const { uri, change } = resourceOf(fixture);
    assert.ok(
      change,
      "A resource has `watch`, so add `change` to the fixture's `resource`: a function that changes it.",
    );
    const subscription = await client.subscribe(uri);
    await Promise.all([subscription.next(), change()]);
    await subscription.close();
    await assert.rejects(client.subscribe("no-such-scheme://x"));
  },
};

const promptChecks: Checks = {
  async "lists its prompts, and refuses one that it does not have"({ client, server }) {
    const names = (await client.sdk.listPrompts()).prompts.map((prompt) => prompt.name);
    const tools = (await client.sdk.listTools()).tools.map((tool) => tool.name);
    const offered = server.prompts?.filter(({ follows }) => !follows || tools.includes(follows));
    assert.deepEqual(
      names,
      offered?.map((prompt) => prompt.name),
    );
    await assert.rejects(client.sdk.getPrompt({ name: "no_such_prompt" }), { code: -32602 });
  },
};

const httpChecks: Checks = {
  async "refuses a wrong token and a foreign origin"({ client }) {
    const ping = '{"jsonrpc":"2.0","id":1,"method":"ping"}';
    assert.equal((await sendRaw(client.server, ping, { Authorization: "Bearer wrong" })).status, 401);
    assert.equal((await sendRaw(client.server, ping, { Origin: "http://localhost:1" })).status, 403);
  },
};
