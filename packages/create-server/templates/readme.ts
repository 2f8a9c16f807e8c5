import { NAME } from "../src/template.ts";

const RUNNING = `\`\`\`sh
npm install
npm test               # checks the types (not those of tests), builds dist/cli.js and runs the tests
npm run dev            # serves HTTP on 127.0.0.1:3000, and reloads when a file in src/ changes
npm start -- --help    # lists the options
npm start -- --http    # serves Streamable HTTP on 127.0.0.1:3000, and prints a host config with a token
\`\`\`

To let a host start the server over stdio, put this in the host's config, with any arguments after the path. A host may not pass on your shell's variables, so put those in the entry's \`env\`:

\`\`\`json
{ "mcpServers": { "${NAME}": { "command": "node", "args": ["/path/to/${NAME}/dist/cli.js"] } } }
\`\`\`

The build also writes \`lib/server.js\`, which exports \`server\`. Import that file to embed the server in an application with \`createHandler\`, or name it as \`module\` in a hub's config. Unlike \`dist/\`, it needs this project's \`node_modules\`.

\`npm run dev\` also reads variables from a \`.env\` file, which git ignores.

The server is built on Plugboard's server kit. The kit is not on npm yet, so \`vendor/\` holds a copy, with its docs. \`tooling/\` holds the build scripts and the test set-up.

| Page | Topic |
|---|---|
| [Writing a server](vendor/server-kit/docs/writing-a-server.md) | Adding a tool, testing it, and running it in a host |
| [Wrapping an API](vendor/server-kit/docs/wrapping-an-api.md) | Credentials, paging, retries and errors |
| [Embedding](vendor/server-kit/docs/embedding.md) | Running inside Express, Hono, Fastify or the hub |
| [Troubleshooting](vendor/server-kit/docs/troubleshooting.md#your-own-server) | Common error messages |
| [The kit](vendor/server-kit/README.md) | Tools, resources, prompts, options and limits |`;

/** Builds a project's README from the README of the package that it copies. */
export function readme(original: string): string {
  const start = `# ${NAME}\n\nAn MCP server, for Node 20.19 or later.\n\n${RUNNING}\n\n`;
  if (!original.startsWith("# @plugboard/")) return `${start}## The server\n\n${original}`;
  const manual = original
    .replace(/^# (.*)\n\n/, "## The server\n\nThis began as a copy of `$1`. ")
    .replace(/ It needs Node .*/, "")
    .replace(/^## (Testing|Coming from).*\n[^]*?(?=^## |(?![^]))/gm, "")
    .replace(/: see \[Testing\]\(#testing\)|<!-- \/?generated.*\n/g, "")
    .replaceAll("](../server-kit/", "](vendor/server-kit/")
    .replace(/\[([^\]]*)\]\((\.\.\/\.\.\/([^)]*)|#testing)\)/g, (_, text: string, _link, page?: string) =>
      page ? `${text} (Plugboard's \`${page}\`)` : text,
    );
  return `${start}${manual.trimEnd()}\n`;
}
