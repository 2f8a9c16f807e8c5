// GitHub ignores letter case in labels and logins.

const includes = (names: readonly string[], name: string) =>
  names.some((each) => each.toLowerCase() === name.toLowerCase());

/** Those of `names` that `others` has too. */
export const among = (names: readonly string[], others: readonly string[]) =>
  names.filter((name) => includes(others, name));

/** Those of `names` that `others` lacks. */
export const beyond = (names: readonly string[], others: readonly string[]) =>
  names.filter((name) => !includes(others, name));

/** Results show a login with "@", and the API takes it without. */
export const bareLogin = (name: string) => name.replace(/^@/, "");
