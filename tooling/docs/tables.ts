import { type AnyServer, type Flag, flagsOf } from "@plugboard/server-kit";
import { secretPatterns } from "@plugboard/server-kit/files";

const code = (text: string) => `\`${text}\``;

function table(head: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(head), `|${"---|".repeat(head.length)}`, ...rows.map(line)].join("\n");
}

export function toolTable({ tools = [] }: AnyServer): string {
  const rows = tools.map(
    ({ name, toolset = "", effect, description, inputSchema: { properties, required } }) => {
      const args = Object.keys(properties).map((key) => code(required?.includes(key) ? key : `${key}?`));
      return [code(name), toolset, effect, args.join(", "), description];
    },
  );
  return table(["Tool", "Toolset", "Effect", "Arguments", "What the model is told"], rows);
}

/** A server's own options first, then the common ones. */
export function optionTable(server?: AnyServer): string {
  const row = ({ usage, env, secret, fallback, description }: Flag) => [
    usage && code(usage),
    secret ? `${code(env)} or ${code(`${env}_FILE`)}` : code(env),
    fallback ? code(fallback) : "",
    description,
  ];
  return table(["Flag", "Variable", "Default", "Meaning"], flagsOf(server?.options).map(row));
}

export function secretTable(): string {
  const rows = Object.entries(secretPatterns).map(([kind, patterns]) => [kind, patterns.map(code).join(" ")]);
  return table(["Kind", "Names"], rows);
}
