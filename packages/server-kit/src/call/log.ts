/** Lines for the operator. They go to stderr, with the server's secrets blanked. */
export interface Log {
  (message: string): void;
  /** The same blanking, for text that goes anywhere else. */
  redact(text: string): string;
}

export function createLog(server: string, secrets: readonly string[], write: (line: string) => void): Log {
  const redact = (text: string) =>
    secrets.reduce((clean, secret) => clean.replaceAll(secret, "[secret]"), text);
  return Object.assign((message: string) => write(`${server}: ${redact(message)}\n`), { redact });
}
