// Preloaded into the archived servers, whose hosts are fixed in their source. The pinned versions make every
// request through the global fetch: read a new version before running it. Plain JavaScript, for Node 20.
const { REAL_ORIGIN: real, FAKE_ORIGIN: fake } = process.env;
if (new URL(fake).hostname !== "127.0.0.1") throw new Error(`${fake} is not on loopback.`);

const send = globalThis.fetch;
globalThis.fetch = async (address, options) => {
  const { origin, pathname, search } = new URL(address);
  if (origin !== real) throw new Error(`Refused a request to ${origin}.`);
  // A redirect could lead anywhere.
  return send(fake + pathname + search, { ...options, redirect: "error" });
};
