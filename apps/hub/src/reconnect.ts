import { type CallHook, NotConnected, ToolError } from "@plugboard/server-kit";
import type { Hosting } from "@plugboard/server-kit/hosting";
import { CredentialRejected, withCredentialOwner } from "@plugboard/server-kit/remote";
import type { Account } from "./grants/account.ts";
import { connectPath } from "./web/connect.ts";

export const reconnectAdvice = (label: string, link: string) =>
  `${label} no longer accepts this person's connection. They can reconnect at ${link} and then you can call again.`;

/**
 * Returns a hook for a server with personal accounts, where only the person can replace a rejected token. The hook puts
 * their link into the error. It also checks the token with the provider, which renews the grant or marks it as ended.
 */
export function offeringToReconnect(
  account: Account,
  hosting: Hosting,
  inner: CallHook<never> | undefined,
): CallHook<never> {
  const { label } = account.provider;

  async function hasEnded(caller: string, signal: AbortSignal): Promise<boolean> {
    const checked = account.provider.identify && (await account.check(caller, signal).catch(() => undefined));
    return checked !== undefined && checked.state !== "connected";
  }

  return async (call, context, next) => {
    const { caller, signal } = context as { caller: string; signal: AbortSignal };
    const link = hosting.url + connectPath(account.name, caller);
    const remedy = `The person can reconnect at ${link} and then you can retry what failed.`;
    let ended: Promise<boolean> | undefined;
    const onRejected = () => void (ended ??= hasEnded(caller, signal));
    try {
      return await withCredentialOwner({ remedy, onRejected }, () =>
        inner ? inner(call, context, next) : next(),
      );
    } catch (error) {
      if (!(error instanceof CredentialRejected)) throw error;
      // The error may come from a request that an earlier call began.
      onRejected();
      throw (await ended)
        ? new NotConnected(`${error.problem} ${reconnectAdvice(label, link)}`)
        : new ToolError(
            `${error.problem} Call again. If that fails too, the person can reconnect ${label} at ${link} first.`,
          );
    } finally {
      // A call that works on several items reports a rejection in its result. The next call must find the grant checked.
      await ended;
    }
  };
}
