/** A whole HTTP answer. */
export interface Answer {
  status: number;
  headers: Headers;
  body: Buffer;
}

/** Undefined for a body that is not JSON, such as a proxy's error page. */
export function jsonIn({ body }: Answer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    return undefined;
  }
}

/** The wait that it asks for, if it gives one in seconds. */
export function retrySecondsIn({ headers }: Answer): number | undefined {
  const seconds = Number(headers.get("retry-after") ?? Number.NaN);
  return seconds >= 0 ? seconds : undefined;
}

/** Where the answer from `url` redirects to, or `url` if it names no place. */
export function locationIn({ headers }: Answer, url: string): string {
  return URL.parse(headers.get("location") ?? "", url)?.href ?? url;
}
