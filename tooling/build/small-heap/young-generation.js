// On a machine with much memory, a stream of large results grows V8's young generation to 128 MB, twice what the
// rest of a server holds. `--max-semi-space-size` is the usual cure, but the host writes our command line.
const v8 = process.getBuiltinModule("node:v8");
const setGrowth = (factor) => v8.setFlagsFromString(`--semi-space-growth-factor=${factor}`);

setGrowth(1);

/** Lets the young generation grow again, until it has `bytes`. */
export function growTo(bytes) {
  setGrowth(2);
  const timer = setInterval(() => {
    const young = v8.getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space");
    if (young && young.space_size < bytes) return;
    setGrowth(1);
    clearInterval(timer);
  }, 100).unref();
}
