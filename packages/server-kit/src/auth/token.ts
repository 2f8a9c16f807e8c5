import { createHash, randomBytes, timingSafeEqual } from "node:crypto";

export function makeToken(): string {
  return randomBytes(24).toString("base64url");
}

const sha256 = (text: string) => createHash("sha256").update(text).digest();

/** Makes a check of an `Authorization` header, in a time that tells nothing about the token. */
export function bearerCheck(token: string): (header: string | undefined) => boolean {
  const expected = sha256(token);
  return (header = "") => timingSafeEqual(sha256(/^Bearer +(.+)$/i.exec(header)?.[1] ?? ""), expected);
}
