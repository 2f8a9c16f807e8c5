/**
 * What is withheld by default, at any depth and in any letter case. `*` is any part of one name and
 * `**` any run of folders. A final `/` withholds a folder with all that is in it, and a leading `/`
 * means the top of the disk.
 */
export const secretPatterns = {
  "environment files": [".env/", ".env.*", ".env-*", ".env_*", "*.env", ".envrc", ".dev.vars", ".flaskenv"],
  "private keys": [
    ".ssh/",
    ".gnupg/",
    "id_rsa*",
    "id_dsa*",
    "id_ecdsa*",
    "id_ed25519*",
    "ssh_host_*_key",
    "*.pem",
    "*.key",
    "*.p8",
    "*.p12",
    "*.pfx",
    "*.ppk",
    "*.jks",
    "*.keystore",
    "*.kdbx",
  ],
  "cloud credentials": [
    ".aws/",
    ".azure/",
    ".kube/",
    ".oci/",
    ".config/gcloud/",
    "Roaming/gcloud/",
    ".docker/config.json",
    "*kubeconfig",
    "kubeconfig.y*ml",
    "application_default_credentials.json",
    "credentials.json",
    "client_secret*.json",
    "service-account*.json",
    "*.tfstate",
    ".terraformrc",
    "credentials.tfrc.json",
    ".boto",
    ".s3cfg",
    ".vault-token",
    "rclone.conf",
  ],
  "files that hold tokens": [
    ".npmrc",
    ".yarnrc.yml",
    ".pypirc",
    ".netrc",
    "_netrc",
    ".pgpass",
    ".my.cnf",
    ".htpasswd",
    ".git-credentials",
    ".config/git/credentials",
    "*.git/config",
    "config.worktree",
    ".git/modules/**/config",
    ".git/worktrees/**/config",
    ".config/gh/hosts.yml",
    ".config/hub",
    ".cargo/credentials*",
    ".gem/credentials",
  ],
  "MCP host configs": [
    ".mcp.json",
    "mcp.json",
    "mcp_config.json",
    "mcp-config.json",
    "*mcp_settings.json",
    ".mcp-auth/",
    "claude_desktop_config.json",
    ".claude.json",
    ".claude/.credentials.json",
    ".claude/settings.local.json",
    ".codex/config.toml",
    ".codex/auth.json",
    ".gemini/settings.json",
    ".gemini/oauth_creds.json",
    ".gemini/mcp-oauth-tokens*.json",
    ".codex/.credentials.json",
    ".copilot/config.json",
    ".copilot/mcp-oauth-config/",
    ".continue/config.*",
    ".config/zed/settings.json",
    ".config/goose/config.yaml",
    "opencode.json",
    "opencode.jsonc",
    ".config/opencode/config.json",
    ".local/share/opencode/*auth.json",
  ],
  "unfinished writes": [".plugboard-*.tmp/"],
  "the system's secrets": ["/proc/", "/etc/shadow", "/etc/gshadow", "/run/secrets/"],
} as const;

/**
 * The folder of the undo history. Every server withholds a folder of this name, whatever
 * is allowed, since it holds files from beyond that server's own roots.
 */
export const HISTORY_FOLDER = "plugboard-history";

/** Names that match a secret's pattern but contain no secret, such as `.env.example`. */
const HARMLESS = new RegExp(
  `/(${[
    String.raw`\.env[^/]*[._-](example|sample|template|tmpl|dist|schema|d\.ts)`,
    String.raw`\.env\.(example|sample|template)\.[^/]*`,
    String.raw`([^/]*[._-])?(example|sample|template)\.env`,
    String.raw`id_[^/]*\.(pub|md|[cm]?[jt]s|py|go|rs|rb|java|[ch])`,
  ].join("|")})$`,
);

/** Suffixes that editors, file managers and people add to the name of a copy. */
const BACKUP_SUFFIX = String.raw`([~#]| \(?\d+\)?| (- )?copy( \d+)?|(\.\d+)?[._-](bak|backup|old|orig|save|local|sw[a-p])([._-]?[\d-]+)?)?`;

const toSource = (pattern: string) =>
  pattern
    .toLowerCase()
    .replace(/^\/|\/$/g, "")
    .replaceAll(".", "\\.")
    .replace(/\*\*|\*/g, (stars) => (stars === "*" ? "[^/]*" : ".*"));

/**
 * Converts patterns to one regular expression. It also matches the "#" or "." that Emacs and Vim put before the
 * name of a copy. Patterns with the same anchors share one branch, which keeps the expression short and fast.
 */
function toRegExp(patterns: readonly string[]): RegExp {
  const branches = ["^", ""].flatMap((start) =>
    ["(/|$)", "$"].flatMap((end) => {
      const alike = patterns.filter(
        (each) => each.startsWith("/") === (start === "^") && each.endsWith("/") === (end !== "$"),
      );
      return alike.length > 0 ? `${start}/[#.]?(${alike.map(toSource).join("|")})${BACKUP_SUFFIX}${end}` : [];
    }),
  );
  return new RegExp(branches.join("|"), "s");
}

const ANY_SECRET = toRegExp(Object.values(secretPatterns).flat());
const MATCHERS = Object.entries(secretPatterns).map(([kind, patterns]) => ({
  kind,
  regex: toRegExp(patterns),
}));

/**
 * Returns the kind of secret that a path's name suggests, if any. `path` must be absolute, in lower case, and
 * written with `/`.
 */
export function secretKind(path: string): string | undefined {
  // A harmless name exempts the file itself, but not if it is inside a folder of secrets.
  const subject = HARMLESS.test(path) ? `${path.slice(0, path.lastIndexOf("/"))}/_` : path;
  return ANY_SECRET.test(subject) ? MATCHERS.find(({ regex }) => regex.test(subject))?.kind : undefined;
}

const PEM_OR_KEY = new RegExp(String.raw`\.(pem|key)${BACKUP_SUFFIX}$`);

/** Whether only the extension marks `path` as a secret. Certificates and Keynote decks use the same extensions. */
export function mayBePublic(path: string): boolean {
  return PEM_OR_KEY.test(path) && !secretKind(path.replace(PEM_OR_KEY, "._"));
}

const FOLDERS_ABOVE_SECRETS = new Set(
  Object.values(secretPatterns)
    .flat()
    .flatMap((pattern) => pattern.toLowerCase().split("/").slice(0, -1)),
);

/** Whether a folder of this name is part of a secret's path, as `.docker` is. */
export function leadsToSecret(name: string): boolean {
  return FOLDERS_ABOVE_SECRETS.has(name);
}

/**
 * Detects a private key by its content: PEM, PuTTY, or a service account's JSON. Source code and docs that
 * merely quote a key's header do not match.
 */
export function startsLikeKey(head: Buffer): boolean {
  const start = head.toString("latin1", 0, 16_384).replace(/^(#.*\r?\n|\r?\n)+/, "");
  if (/^\W{0,8}(-----BEGIN |Bag Attributes)/.test(start)) {
    return /-----BEGIN [A-Z0-9 ]*PRIVATE KEY( BLOCK)?-----/.test(start);
  }
  if (/^\W{0,8}\{/.test(start)) return /"private_?key"\s*:\s*"-----BEGIN /i.test(start);
  return /^(PuTTY-User-Key-File-|AGE-SECRET-KEY-)/.test(start);
}
