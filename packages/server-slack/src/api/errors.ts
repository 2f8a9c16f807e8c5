import { joined, ToolError } from "@plugboard/server-kit";
import { CredentialRejected, oneLine } from "@plugboard/server-kit/remote";

/** Slack refused the request with this error code, so a write has not happened. */
export class Refused extends ToolError {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** For `catch`: returns undefined if Slack refused with one of `codes`. */
export const unless =
  (...codes: string[]) =>
  (error: unknown): undefined => {
    if (error instanceof Refused && codes.includes(error.code)) return undefined;
    throw error;
  };

const REJECTED = /^(invalid_auth|not_authed|token_(expired|revoked)|account_inactive)$/;
const REPLACE_TOKEN =
  "The operator has to replace it. A token in SLACK_BOT_TOKEN_FILE or SLACK_USER_TOKEN_FILE can be replaced without a restart.";
const FREE_PLAN = "On a free plan, a canvas has to belong to a channel, and each channel has only one.";

const CURES: [codes: RegExp, cure: string][] = [
  [/^not_allowed_token_type$/, "This method needs another kind of token."],
  [/^not_in_channel$/, "This account is not in the channel. A member can add it with /invite."],
  [/^channel_not_found$/, "There is no such channel, or it is private and this account is not in it."],
  [/^(thread|message)_not_found$/, "No message there has that ts."],
  [/^messages_tab_disabled$/, "The app's Messages tab is off. The operator has to turn it on."],
  [/^is_archived$/, "The channel is archived."],
  [
    /^(cant_(update|delete)_message|edit_window_closed)$/,
    "The workspace's settings do not let this account do that now.",
  ],
  [/^restricted_action/, "The workspace or the channel does not allow that."],
  [/^time_too_far$/, "A message can be scheduled up to 120 days ahead."],
  [/^invalid_scheduled_message_id$/, "There is no such scheduled message, or it is due within a minute."],
  [/^name_taken$/, "A channel already has that name. It may be private or archived."],
  [/^team_access_not_granted$/, "The app is not installed in the workspace that --team-id names."],
  [/^free_team/, FREE_PLAN],
  [/^(msg_|msg_blocks_)too_long$/, "Send it in parts, or as a file or canvas."],
];

/** For the error codes whose meaning depends on the method. */
const CURES_BY_METHOD: [methodAndCode: RegExp, cure: string][] = [
  [/^reactions\.\w+ invalid_name$/, "Give an emoji by its name, such as thumbsup."],
  [
    /^conversations\.create invalid_name/,
    "A name has up to 80 lower-case letters, digits, hyphens and underscores.",
  ],
  [
    /^(\w+\.list|users\.conversations|search\.\w+|bots\.info|conversations\.create|chat\.scheduledMessages\.list) missing_argument$/,
    "The token belongs to a whole organisation, so the operator has to choose a workspace with --team-id or SLACK_TEAM_ID. Its id starts with T.",
  ],
];

interface Failure {
  error: string;
  needed?: string;
  detail?: string;
  response_metadata?: { messages?: string[] };
}

export const lackingScope = (scope: string) =>
  `The token lacks the scope ${scope}. The operator has to add it to the Slack app, and reinstall the app.`;

export function refusal(
  method: string,
  { error, needed, detail, response_metadata: metadata }: Failure,
): Refused | CredentialRejected {
  const cure =
    error === "missing_scope"
      ? lackingScope(needed?.replaceAll(",", " or ") ?? "for this method")
      : (CURES_BY_METHOD.find(([pattern]) => pattern.test(`${method} ${error}`)) ??
          CURES.find(([codes]) => codes.test(error)))?.[1];
  const words = joined([error, detail, ...(metadata?.messages ?? [])], ": ").slice(0, 400);
  const said = `Slack refused ${method}: ${oneLine(words)}.`;
  return REJECTED.test(error)
    ? new CredentialRejected(`${said} The token is wrong, expired or revoked.`, REPLACE_TOKEN)
    : new Refused(error, joined([said, cure]));
}
