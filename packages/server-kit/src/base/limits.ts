/** The kit's fixed limits. Those that an operator can set are in options/. */
export const limits = {
  messageBytes: 16 * 1024 * 1024,
  messageDepth: 64,
  /**
   * The maximum number of object keys, and of values, in one message. The SDK takes microseconds to validate each one.
   */
  messageKeys: 100_000,
  messageValues: 1_000_000,
  /** Request bodies that one caller has in flight over HTTP. */
  openBodyBytes: 128 * 1024 * 1024,
  /** Over HTTP, a caller's calls wait while this many bytes of their responses are unread. */
  unreadBytes: 16 * 1024 * 1024,
  callSeconds: 86_400,
  /** In base64 this stays under the 10 MiB line that the SDK's stdio clients accept. */
  mediaBytes: 7 * 1024 * 1024,
  /** The `_meta` of one result, as JSON. Together with the largest media, this also stays under 10 MiB. */
  metaBytes: 512 * 1024,
  /**
   * Images are scaled down to these limits. Anthropic's API accepts 5 MB of base64, and 2,000 pixels a side in
   * a long conversation.
   */
  imageBytes: 3_750_000,
  imageSide: 2000,
  /** An image that exceeds either of these is refused instead. */
  sourceImageBytes: 50 * 1024 * 1024,
  sourceImagePixels: 100_000_000,
  /** Calls that one caller can run at once. Further calls are queued. */
  runningCalls: 32,
  /** Running and queued calls for each caller. Further calls are refused. */
  openCalls: 256,
  /** Subscribed URIs for each caller, over all its sessions and `subscriptions/listen` requests. */
  subscriptions: 1000,
  /** Open `subscriptions/listen` requests and session streams for each caller, on one replica. */
  streams: 2000,
  /** Resources in a listing, over all its pages. */
  listedResources: 400,
  listingPageBytes: 256 * 1024,
  uriLength: 16_384,
  /** How long a client may leave our output unread before it is disconnected. */
  stallMs: 30_000,
} as const;
