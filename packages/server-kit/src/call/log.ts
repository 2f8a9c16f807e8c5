/** Lines for the operator. They go to stderr, with the server's secrets blanked. */
export type Log = (message: string) => void;

export function redact(text: string, secrets: readonly string[]): string {
  return secrets.reduce((clean, secret) => clean.replaceAll(secret, "[secret]"), text);
}
